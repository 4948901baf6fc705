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
look: { figure: human, color: "#e0ac69" }
