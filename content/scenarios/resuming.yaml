intro:
  says: Bo follows Ana, is shot, charges, bumps into a horse, wins, and follows again. An interruption clears no order.
  view: [4930, 4960, 5070, 5060]
  follow: bo
terrain: flat
# Swerving is turned off, since with it hardly anyone bumps.
settings: { maxSwerve: 1, throwError: 0, rockDamage: 5 }
creatures:
  - { name: ana, species: human, role: member, band: red, at: [5200, 5010], heading: 90 }
  - { name: bo, species: human, role: member, band: red, at: [5000, 5010], heading: 90, weapons: [club] }
  - { name: horse, species: hippidion, role: captured, at: [5047, 5030] }
  - {
      name: sentry,
      species: human,
      role: guard,
      at: [5050, 5045],
      heading: 0,
      weapons: [rock],
      health: 0.8,
      fatigue: 0.6,
    }
orders:
  - { tick: 0, band: red, to: [bo], do: follow, target: ana }
  - { tick: 0, band: red, to: [ana], do: goto, at: [5400, 5010] }
