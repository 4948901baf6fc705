# The world of examples/shrine/play.mjs.
terrain: flat
ecology: false
brains:
  scavenger:
    like: predator
    rules:
      - { rule: feast, when: [hungry, sees-carcass], do: eat }
      - { rule: shy, when: [{ sees: human, within: 60 }], do: flee }
      - { rule: trail, when: [{ sees: avatar }], do: follow, at: 80 }
      - { do: graze }
species:
  jackal: { extends: dire-wolf, brain: scavenger, hitPoints: 40, radius: 1, appetite: 5 }
# A courtyard, with a gap in its west wall. The game puts the gate there.
walls:
  - { rect: [1190, 890, 1310, 900] }
  - { rect: [1190, 1000, 1310, 1010] }
  - { rect: [1300, 900, 1310, 1000] }
  - { rect: [1190, 900, 1200, 930] }
  - { rect: [1190, 970, 1200, 1000] }
zones:
  - { name: lever, rect: [1100, 1020, 1130, 1050] }
  - { name: altar, rect: [1270, 940, 1290, 960] }
  - name: shrine
    rect: [1200, 900, 1300, 1000]
    onEnter:
      once: true
      spawn: [{ name: warden, species: human, role: guard, weapons: [club], at: [1290, 950] }]
creatures:
  - { name: hero, species: human, role: avatar, at: [1050, 950] }
  - { name: jackal, species: jackal, count: 3, at: [940, 950], spread: 15, hungry: true }
  - { name: horse, species: hippidion, count: 4, at: [1050, 730] }
