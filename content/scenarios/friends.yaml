# Three bands by a lake, a short walk from each other, from herds and from a village, whose people know of a hoard.
seed: 10
wildlife: 2500
encounters: true
hoards: true
bands: { upkeep: true, growth: true }
creatures:
  - { name: red, species: human, role: member, band: red, count: 4, at: [11950, 19100], spread: 12 }
  - { name: blue, species: human, role: member, band: blue, count: 4, at: [12200, 19200], spread: 12 }
  - { name: green, species: human, role: member, band: green, count: 4, at: [12050, 19380], spread: 12 }
  - { name: camp, species: human, role: neutral, count: 7, at: [12330, 19480], home: [12330, 19480] }
  - { name: horses, species: hippidion, count: 22, at: [11900, 18760] }
  - { name: bison, species: bison, count: 14, at: [12480, 19080] }
  - { name: wolf, species: dire-wolf, at: [11850, 19560] }
  - { name: thief, species: human, role: thief, at: [12700, 19700] }
  - { name: sentry, species: human, role: guard, count: 2, at: [13500, 20300] }
