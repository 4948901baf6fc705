brain: stands-its-ground
walk: 5
turnRate: 120
hitPoints: 300
radius: 3
eye: 4.5
damage: 25
direction: 180
herd: [14, 40]
share: 36
look: { figure: bison, color: "#5e3d26" }
