# Three trackers hunt a man through the ruins.
terrain: flat
walls:
  - { map: ruins.map, at: [5000, 5000], cell: 4, height: 12 }
creatures:
  - { name: ana, species: human, role: member, band: red, at: [5144, 5110], weapons: [club] }
  - { name: tracker, species: human, role: tracker, count: 3, at: [5234, 5162] }
