brain: stands-its-ground
flies: true
walk: 11
turnRate: 120
hitPoints: 35
radius: 1.25
eye: 3
altitude: 50
damage: 6
direction: 20
herd: [4, 10]
share: 2
lifespan: 7
births: 1.1
crowd: 4
look: { figure: bird, color: "#ffffff" }
