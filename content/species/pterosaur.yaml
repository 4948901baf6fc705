brain: predator
flies: true
walk: 14
turnRate: 90
hitPoints: 140
radius: 3
eye: 4
altitude: 80
damage: 30
diet: [hippidion, crane, swan]
direction: 135
herd: [1, 2]
share: 0.3
hungryAfter: 40min
lifespan: 10
births: 1.2
crowd: 0.28
look: { figure: pterosaur, color: "#b5533c" }
