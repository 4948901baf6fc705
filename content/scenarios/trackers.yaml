intro:
  says: Three trackers hunt Ana through the ruins. Pick one to see its route, and how it plans again as Ana runs.
  view: [4980, 4980, 5310, 5240]
terrain: flat
walls:
  - { map: ruins.map, at: [5000, 5000], cell: 4, height: 12 }
# They keep the trail across the whole town.
settings: { trackRange: 300 }
creatures:
  - { name: ana, species: human, role: member, band: red, at: [5144, 5110], weapons: [club] }
  - { name: tracker, species: human, role: tracker, count: 3, at: [5270, 5162] }
orders:
  - { tick: 30, band: red, do: goto, at: [5054, 5090] }
  - { tick: 210, band: red, do: goto, at: [5018, 5018] }
  - { tick: 420, band: red, do: goto, at: [5126, 5018] }
