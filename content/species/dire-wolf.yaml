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
hungryAfter: 30min
appetite: 16
look: { figure: wolf, color: "#9aa3ad" }
