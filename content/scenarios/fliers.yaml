# A pterosaur dives on a herd, teratorns go after a flock of cranes, and swans see off a wolf.
terrain: flat
creatures:
  - { name: sky, species: pterosaur, at: [5000, 4750], heading: 180, altitude: 80, hungry: true }
  - { name: herd, species: hippidion, count: 14, at: [5000, 5000] }
  - { name: pair, species: teratorn, count: 2, at: [5700, 4800], spread: 30, altitude: 70, hungry: true }
  - { name: cranes, species: crane, count: 10, at: [5700, 5000], spread: 40 }
  - { name: swans, species: swan, count: 5, at: [4400, 5000], spread: 20 }
  - { name: wolf, species: dire-wolf, at: [4400, 5045] }
