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
look: { figure: bird, color: "#aebfd0" }
