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
share: 46
look: { figure: horse, color: "#d9a25f" }
