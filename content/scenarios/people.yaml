intro:
  says: A band with a companion and two pets meets a thief, passes a camp, and runs into raiders.
  view: [4800, 4860, 5200, 5140]
  follow: ana
terrain: flat
cover:
  - { kind: woods, rect: [5150, 5120, 5500, 5400] }
creatures:
  - { name: ana, species: human, role: member, band: red, at: [5000, 5000], heading: 90 }
  - { name: bo, species: human, role: member, band: red, at: [4992, 5008], heading: 90 }
  - { name: cai, species: human, role: member, band: red, at: [4992, 4992], heading: 90 }
  - { name: friend, species: human, role: companion, owner: ana, at: [4985, 5000] }
  - { name: rex, species: dire-wolf, role: pet, owner: ana, at: [4990, 5015] }
  - { name: sky, species: teratorn, role: pet, owner: bo, at: [4980, 5012] }
  - { name: sly, species: human, role: thief, at: [4880, 4910] }
  - { name: camp, species: human, role: neutral, count: 6, at: [5300, 4890], home: [5300, 4890] }
  - { name: raider, species: human, role: hostile, count: 3, at: [5820, 5000], spread: 10, weapons: [club, rock] }
  - { name: sentry, species: human, role: guard, count: 2, at: [6300, 5400] }
orders:
  - { tick: 300, band: red, do: act, activity: give }
  - { tick: 330, band: red, to: [bo, cai], do: follow, target: ana }
  - { tick: 330, band: red, to: [ana], do: goto, at: [5640, 5000] }
  - { tick: 1350, band: red, do: attack }
