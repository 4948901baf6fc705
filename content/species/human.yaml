brain: by-role
walk: 5
turnRate: 360
hitPoints: 100
radius: 1
eye: 5.5
damage: 15
diet: [hippidion]
direction: 110
share: 1.5
hungryAfter: 60min
herd: [3, 8]
grownAt: 1.5
lifespan: 12
births: 0.9
crowd: 2.4
look: { figure: human, color: "#e0ac69" }
