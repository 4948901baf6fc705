intro:
  says: A band finds its way into a ruined town, up the steps of its terrace, and off the far edge.
  view: [4980, 4990, 5310, 5320]
seed: 7
squares: [1, 1]
wildlife: 1500
walls:
  - { map: ruins.map, at: [5000, 5000], cell: 4, height: 12 }
  - { rect: [5130, 5098, 5160, 5122], height: 2 }
  - { rect: [5135, 5098, 5160, 5122], height: 4 }
  - { rect: [5140, 5098, 5160, 5122], height: 6 }
creatures:
  - { name: ana, species: human, role: member, band: red, at: [5200, 5290] }
  - { name: bo, species: human, role: member, band: red, at: [5192, 5298] }
  - { name: cai, species: human, role: member, band: red, at: [5209, 5297] }
  - { name: den, species: dire-wolf, role: guard, at: [5270, 5018] }
  - { name: herd, species: hippidion, count: 18, at: [4700, 4950] }
orders:
  - { tick: 45, band: red, do: goto, at: [5118, 5110] }
  - { tick: 900, band: red, do: goto, at: [5150, 5110] }
  - { tick: 1100, band: red, to: [ana], do: goto, at: [5174, 5120] }
