brain: keeps-its-distance
flies: true
walk: 11
turnRate: 150
hitPoints: 25
radius: 1
eye: 4
altitude: 60
damage: 4
safeDistance: 150
direction: 0
herd: [8, 20]
share: 4
lifespan: 7
births: 0.9
crowd: 7
look: { figure: bird, color: "#aebfd0" }
