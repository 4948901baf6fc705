intro:
  says: A pterosaur dives on a herd. To the east teratorns go after cranes, and to the west swans see off a wolf.
  view: [4540, 4720, 5460, 5120]
terrain: flat
creatures:
  - { name: sky, species: pterosaur, at: [5000, 4750], heading: 180, altitude: 80, hungry: true }
  - { name: herd, species: hippidion, count: 14, at: [5000, 5000] }
  - { name: pair, species: teratorn, count: 2, at: [5400, 4800], spread: 30, altitude: 70, hungry: true }
  - { name: cranes, species: crane, count: 10, at: [5400, 5000], spread: 40 }
  - { name: swans, species: swan, count: 5, at: [4600, 5000], spread: 20 }
  - { name: wolf, species: dire-wolf, at: [4600, 5045] }
