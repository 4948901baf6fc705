brain: stands-its-ground
walk: 4
turnRate: 60
hitPoints: 900
radius: 6
eye: 9
damage: 60
direction: 315
herd: [5, 12]
share: 10
grownAt: 1.5
lifespan: 12
births: 0.5
crowd: 13
appetite: 90
look: { figure: mammoth, color: "#8c5a3c" }
