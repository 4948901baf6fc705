# The default world: 100,000 creatures on 40 by 40 miles. It opens on a lake shore, with a hunt beside the player's band.
seed: 7
squares: [8, 8]
wildlife: 99962
creatures:
  - { name: ana, species: human, role: member, band: red, at: [31000, 117400], heading: 0 }
  - { name: bo, species: human, role: member, band: red, at: [30980, 117414], heading: 0 }
  - { name: cai, species: human, role: member, band: red, at: [31021, 117413], heading: 0 }
  - { name: dee, species: human, role: member, band: red, at: [31002, 117428], heading: 0 }
  - { name: herd, species: hippidion, count: 28, at: [30900, 117090] }
  - { name: pack, species: dire-wolf, count: 6, at: [31200, 117110], spread: 25, hungry: true }
