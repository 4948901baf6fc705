brain: predator
walk: 7.5
turnRate: 240
hitPoints: 220
radius: 2
eye: 3.5
damage: 45
diet: [hippidion, bison, mammoth]
direction: 225
herd: [1, 3]
share: 2
hungryAfter: 40min
appetite: 40
look: { figure: cat, color: "#f0c23b" }
