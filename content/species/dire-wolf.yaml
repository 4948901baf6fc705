brain: predator
walk: 7
turnRate: 270
hitPoints: 100
radius: 1.5
eye: 3
damage: 15
diet: [hippidion, bison]
direction: 45
herd: [4, 8]
share: 6
appetite: 20
hungryAfter: 12min
lifespan: 8
births: 1.3
crowd: 9
look: { figure: wolf, color: "#9aa3ad" }
