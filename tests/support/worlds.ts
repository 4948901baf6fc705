/** Small enough to run thousands of ticks in a test, with hunts from the start and herds that cross square borders. */
export const BUSY_WORLD = {
  seed: 11,
  squares: [2, 1],
  wildlife: 500,
  mix: { hippidion: 8, bison: 5, mammoth: 1, 'dire-wolf': 4, smilodon: 1 },
  creatures: [
    { name: 'herd', species: 'hippidion', count: 24, at: [26_300, 9000] },
    { name: 'pack', species: 'dire-wolf', count: 6, at: [26_020, 9000], spread: 20, hungry: true },
    { name: 'bison', species: 'bison', count: 12, at: [26_420, 12_000] },
    { name: 'cats', species: 'smilodon', count: 3, at: [26_200, 12_000], spread: 20, hungry: true },
    { name: 'red', species: 'human', role: 'member', band: 'red', count: 5, at: [26_300, 12_200] },
    { name: 'watch', species: 'dire-wolf', role: 'guard', count: 2, at: [26_400, 12_150] },
  ],
  orders: [{ tick: 100, band: 'red', do: 'goto', at: [26_600, 11_900] }],
};
