intro:
  says: A herd drifts east. Sneak into the tall grass, keep still, and strike when a horse is within 20 ft.
  view: [4950, 4850, 5550, 5150]
goal: { kill: hippidion, count: 1, within: 10min }
terrain: flat
ecology: false
cover:
  - { kind: tall-grass, rect: [5380, 4900, 5430, 5100] }
  - { kind: woods, rect: [5560, 4600, 6000, 5400] }
creatures:
  - { name: ana, species: human, role: member, band: red, at: [5465, 5000], heading: 270 }
  - { name: bo, species: human, role: member, band: red, at: [5470, 4990], heading: 270 }
  - { name: cai, species: human, role: member, band: red, at: [5470, 5010], heading: 270 }
  - { name: dee, species: human, role: member, band: red, at: [5475, 4980], heading: 270 }
  - { name: eli, species: human, role: member, band: red, at: [5475, 5020], heading: 270, weapons: [club] }
  - { name: fen, species: human, role: member, band: red, at: [5480, 5000], heading: 270, weapons: [club] }
  - { name: herd, species: hippidion, count: 24, at: [5000, 5000], heading: 90 }
