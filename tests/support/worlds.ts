/** Small enough to run thousands of ticks in a test, with hunts from the start and herds that cross square borders. */
export const BUSY_WORLD = {
  seed: 11,
  squares: [2, 1],
  wildlife: 500,
  mix: { hippidion: 8, bison: 5, mammoth: 1, 'dire-wolf': 4, smilodon: 1 },
  creatures: [
    { name: 'herd', species: 'hippidion', count: 24, at: [26_300, 9000] },
    { name: 'pack', species: 'dire-wolf', count: 6, at: [26_020, 9000], spread: 20, hungry: true },
    { name: 'hurt', species: 'hippidion', count: 5, health: 0.4, at: [26_350, 6000] },
    { name: 'rivals', species: 'dire-wolf', count: 5, at: [26_200, 6000], spread: 20, hungry: true },
    { name: 'bison', species: 'bison', count: 12, at: [26_420, 12_000] },
    { name: 'cats', species: 'smilodon', count: 3, at: [26_200, 12_000], spread: 20, hungry: true },
    { name: 'red', species: 'human', role: 'member', band: 'red', count: 5, at: [26_300, 12_200] },
    { name: 'watch', species: 'dire-wolf', role: 'guard', count: 2, at: [26_400, 12_150] },
  ],
  orders: [{ tick: 100, band: 'red', do: 'goto', at: [26_600, 11_900] }],
};

const RUINS = new URL('../../content/scenarios/ruins.map', import.meta.url).pathname;

/** Every brain, with `wildlife` scattered round it at the usual density. */
export function mixedWorld(wildlife) {
  const human = (role, at, more = {}) => ({ species: 'human', role, at, ...more });
  const side = Math.ceil(Math.sqrt(wildlife / 3900));
  return {
    seed: 10,
    squares: [side, Math.max(1, Math.round(wildlife / 3900 / side))],
    wildlife,
    walls: [{ map: RUINS, at: [12_500, 19_300] }],
    creatures: [
      human('member', [12_000, 19_400], { name: 'red', band: 'red', count: 6 }),
      human('companion', [11_985, 19_400], { owner: 'red-1' }),
      human('warrior', [11_985, 19_410], { owner: 'red-2' }),
      { species: 'dire-wolf', role: 'pet', owner: 'red-1', at: [11_980, 19_390] },
      { species: 'teratorn', role: 'pet', owner: 'red-3', at: [11_980, 19_420] },
      { species: 'bison', role: 'captured', owner: 'red-4', at: [11_970, 19_400] },
      { species: 'dire-wolf', role: 'subdued', at: [12_100, 19_500] },
      { species: 'hippidion', still: true, at: [12_200, 19_250] },
      human('member', [12_300, 19_800], { name: 'blue', band: 'blue', count: 3, sneak: true }),
      human('member', [12_690, 19_500], { band: 'trapped', count: 3, weapons: ['club'] }),
      human('thief', [11_850, 19_300]),
      human('neutral', [12_200, 19_600], { home: [12_200, 19_600], count: 5 }),
      human('neutral', [11_700, 19_100], { hungry: true, count: 3 }),
      human('hostile', [12_450, 19_950], { count: 3, weapons: ['club', 'rock'] }),
      human('tracker', [12_644, 19_410], { count: 3 }),
      human('guard', [12_450, 19_330], { count: 2 }),
      { species: 'pterosaur', role: 'guard', at: [12_330, 19_440] },
      { species: 'hippidion', count: 15, at: [11_800, 18_900] },
      { species: 'swan', count: 5, at: [12_150, 19_380], spread: 20 },
      { species: 'pterosaur', hungry: true, altitude: 80, at: [11_600, 18_900] },
      { species: 'dire-wolf', hungry: true, count: 5, spread: 20, at: [12_050, 18_800] },
    ],
    orders: [
      { tick: 0, band: 'blue', do: 'goto', at: [12_400, 19_900] },
      { tick: 450, band: 'red', to: ['red-2', 'red-3', 'red-4', 'red-5', 'red-6'], do: 'follow', target: 'red-1' },
      { tick: 450, band: 'red', to: ['red-1'], do: 'goto', at: [12_590, 19_410] },
    ],
  };
}
