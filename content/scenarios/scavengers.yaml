intro:
  says: Jackals trail a wolf pack, eat from its kill, and shy from people. Their brain is four lines of this scenario.
  view: [4650, 4800, 5350, 5200]
  follow: jackal-1
terrain: flat
brains:
  scavenger:
    like: predator
    rules:
      - { rule: feast, when: [hungry, sees-carcass], do: eat }
      - { rule: shy, when: [{ sees: human, within: 60 }], do: flee }
      - { rule: trail, when: [{ sees: dire-wolf }], do: follow, at: 80 }
      - { do: graze }
species:
  # A pack that did not put up with them would drive them off the kill once it had fed.
  dire-wolf: { tolerates: [jackal] }
  jackal:
    extends: dire-wolf
    brain: scavenger
    hitPoints: 40
    radius: 1
    appetite: 5
    tolerates: [dire-wolf]
    look: { color: "#c9a063" }
creatures:
  - { name: jackal, species: jackal, count: 3, at: [4700, 5000], spread: 15, hungry: true }
  - { name: wolf, species: dire-wolf, count: 3, at: [4850, 5000], spread: 15, hungry: true }
  - { name: horse, species: hippidion, count: 5, at: [5120, 5000], health: 0.6, fatigue: 0.6 }
  - { name: ana, species: human, role: member, band: red, at: [4665, 5025] }
