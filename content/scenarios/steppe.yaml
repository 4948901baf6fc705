# The default world: 100,000 creatures on 40 by 40 miles, with a hunt beside the player's band.
seed: 7
squares: [8, 8]
wildlife: 99962
creatures:
  - { name: ana, species: human, role: member, band: red, at: [5000, 5330], heading: 0 }
  - { name: bo, species: human, role: member, band: red, at: [4992, 5338], heading: 0 }
  - { name: cai, species: human, role: member, band: red, at: [5009, 5337], heading: 0 }
  - { name: dee, species: human, role: member, band: red, at: [5001, 5345], heading: 0 }
  - { name: herd, species: hippidion, count: 28, at: [5000, 5000] }
  - { name: pack, species: dire-wolf, count: 6, at: [4600, 5000], spread: 25, hungry: true }
