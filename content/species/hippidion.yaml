brain: keeps-its-distance
walk: 6
turnRate: 180
hitPoints: 90
radius: 2.5
eye: 5
damage: 8
safeDistance: 200
direction: 90
herd: [14, 36]
share: 50
lifespan: 10
births: 0.8
crowd: 70
look: { figure: horse, color: "#d9a25f" }
