brain: stands-its-ground
walk: 5
turnRate: 120
hitPoints: 300
radius: 3
eye: 4.5
damage: 25
direction: 180
herd: [10, 26]
share: 32
lifespan: 18
births: 0.5
crowd: 40
meat: 160
look: { figure: bison, color: "#5e3d26" }
