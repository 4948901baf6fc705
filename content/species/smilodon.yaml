brain: predator
walk: 7.5
turnRate: 240
hitPoints: 220
radius: 2
eye: 3.5
damage: 45
diet: [hippidion, bison, mammoth, human]
direction: 225
herd: [2, 3]
share: 2
appetite: 40
hungryAfter: 15min
lifespan: 9
births: 1
crowd: 2.8
look: { figure: cat, color: "#f0c23b" }
