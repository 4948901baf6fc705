import { unbalancedSpecies } from '../../workers/queries/audit.ts';
import { reportBand } from '../../workers/stream/band-report.ts';
import { Scene, seconds } from './scene.ts';

export const HOME = [13_000, 13_000];
export const from = (east, south = 0) => [HOME[0] + east, HOME[1] + south];
export const person = (role, at, more = {}) => ({ species: 'human', role, at, ...more });

/** The band `red` at HOME, on flat land, with a player present. */
export async function bandScene({ creatures = [], size = 4, ...scenario } = {}) {
  const red = person('member', HOME, { name: 'red', band: 'red', count: size, spread: 10 });
  const scene = await Scene.of({ ...scenario, creatures: [red, ...creatures] });
  scene.step(1, [{ type: 'join', band: 0 }]);
  return Object.assign(scene, {
    band: (band = 0) => reportBand(scene.world, { band, fog: band }),
    members: () => scene.band().creatures.filter(({ role }) => role === 'member').length,
    wait: (count) => scene.run(seconds(count)),
    unbalanced: () => unbalancedSpecies(scene.world),
    /** Gives an activity, and returns the code that refused it, or those with which it ended for each doer. */
    act(activity, more = {}, limit = 600) {
      const verdict = scene.order({ do: 'act', activity, ...more });
      return verdict.status === 'rejected' ? verdict.code : scene.endingsOf(verdict, limit);
    },
    endingsOf({ order, creatures }, limit = 600) {
      const endings = () =>
        scene.events.filter((event) => event.order === order && ['done', 'failed'].includes(event.status));
      scene.runUntil(() => endings().length === creatures.length, seconds(limit));
      return endings().map(({ code }) => code);
    },
  });
}

export const times = (count, code) => Array.from({ length: count }, () => code);

const act = (tick, band, activity, more = {}) => ({ tick, band, do: 'act', activity, ...more });

/** Within BUSY_BANDS_TICKS, red and blue do all of DEEDS between them, a mile apart. */
export const BUSY_BANDS = {
  terrain: 'flat',
  wildlife: 100,
  encounters: { travellers: true, pack: true, pterosaur: true },
  hoards: true,
  bands: { upkeep: true, growth: true, respawn: 3 },
  settings: {
    ...{ startingMeat: 90, growthPrice: 30, growthPeriod: 2, mealPeriod: 4, mealMeat: 2, encounterPeriod: 15 },
    ...{ campBuildTime: 1, talkTime: 1, lootTime: 1, encounterRange: 1000, hoardLife: 5 },
  },
  creatures: [
    person('member', HOME, { name: 'red', band: 'red', count: 4, spread: 10 }),
    person('member', from(5280), { name: 'blue', band: 'blue', health: 0.1 }),
    person('neutral', from(20), { home: from(20) }),
    person('guard', from(0, 200), { health: 0.1, weapons: [] }),
    person('tracker', from(5280, 150)),
    { species: 'bison', count: 5, at: from(0, 800) },
    { species: 'dire-wolf', count: 3, at: from(-700, 200) },
  ],
  orders: [
    act(0, 'red', 'camp', { at: HOME }),
    act(100, 'red', 'talk'),
    act(160, 'red', 'loot'),
    act(600, 'red', 'loot'),
    act(950, 'red', 'track'),
  ],
};
export const BUSY_BANDS_TICKS = 1500;

export const DEEDS = [
  'band hungry',
  'band started-again',
  'camp built',
  'encounter',
  'joined',
  'looted',
  'quest done',
  'quest given',
];

export function deedsIn(events) {
  const told = new Set(events.map(({ kind, status }) => (status ? `${kind} ${status}` : kind)));
  return DEEDS.filter((deed) => told.has(deed));
}
