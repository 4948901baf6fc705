brain: predator
flies: true
walk: 13
turnRate: 120
hitPoints: 100
radius: 2
eye: 3
altitude: 70
damage: 20
diet: [hippidion, crane, swan]
direction: 270
herd: [1, 3]
share: 0.4
hungryAfter: 40min
lifespan: 10
births: 1.2
crowd: 0.38
look: { figure: bird, color: "#3d3a45" }
