# The default world: 100,000 creatures on 40 by 40 miles. It opens on a lake shore, with a hunt beside the player's band.
seed: 10
squares: [8, 8]
wildlife: 99950
encounters: true
hoards: true
bands: { upkeep: true, growth: true }
creatures:
  - { name: ana, species: human, role: member, band: red, at: [11950, 19020], heading: 0 }
  - { name: bo, species: human, role: member, band: red, at: [11930, 19034], heading: 0 }
  - { name: cai, species: human, role: member, band: red, at: [11971, 19033], heading: 0 }
  - { name: dee, species: human, role: member, band: red, at: [11952, 19048], heading: 0 }
  - { name: herd, species: hippidion, count: 28, at: [11850, 18710] }
  - { name: pack, species: dire-wolf, count: 6, at: [12150, 18730], spread: 25, hungry: true }
  - { name: cranes, species: crane, count: 12, at: [12420, 18820], spread: 40 }
