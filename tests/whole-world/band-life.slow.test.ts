import { beforeAll, expect, it, vi } from 'vitest';
import { blueprintOf } from '../../services/scenario/load.ts';
import { advance } from '../../workers/pool/advance.ts';
import { WorldPool } from '../../workers/pool/pool.ts';
import { copyColumns, restoreWorld } from '../../workers/pool/saved.ts';
import { FOOT, hashOfWorld, Random } from '../../workers/sim/index.ts';
import { checkLocality, drawRegion } from '../simulator/checks/locality.ts';
import { BUSY_BANDS, BUSY_BANDS_TICKS, DEEDS, deedsIn } from '../support/band-life.ts';
import { Scene } from '../support/scene.ts';
import { emptyWorld, soloCrew } from '../support/solo.ts';

const JOINS = [0, 1].map((band) => ({ type: 'join', band }));
let reference;

/** With the usual spare rows, each copy for the locality check would be twenty times the size. */
async function blueprint() {
  const made = await blueprintOf(BUSY_BANDS, { squareSize: 2000 * FOOT });
  made.plan.capacity = 400;
  return made;
}

beforeAll(async () => {
  reference = new Scene(await blueprint());
  advance(reference.world, reference.crew, { ticks: 1, inputs: JOINS });
  reference.events = advance(reference.world, reference.crew, {
    ticks: BUSY_BANDS_TICKS - 1,
    events: 'all',
    audit: true,
  }).events;
});

it('is tested on a world where bands do everything, and whose ledger adds up on every tick', () => {
  expect(deedsIn(reference.events)).toEqual(DEEDS);
});

it.each([
  [3, 'never', 'on'],
  [2, 'checked', 'on'],
  [1, 'always', 'off'],
])('has one history on %i workers, compiled %s, with shortcuts %s', async (workers, wish, shortcuts) => {
  vi.stubEnv('STEPPE_COMPILE', wish);
  vi.stubEnv('STEPPE_SHORTCUTS', shortcuts);
  const pool = await WorldPool.create(await blueprint(), workers);
  try {
    const { measures } = await pool.advance({ ticks: BUSY_BANDS_TICKS, inputs: JOINS, measure: true });
    expect([measures.isCompiled, await pool.read('hash')]).toEqual([wish !== 'never', reference.hash]);
  } finally {
    await pool.close();
  }
});

it('has that history across saves and restores, and is local', async () => {
  const made = await blueprint();
  let { world } = new Scene(made);
  const random = new Random(3);
  const eventful = new Set(reference.events.filter((event) => deedsIn([event]).length > 0).map(({ tick }) => tick));
  while (world.tick < BUSY_BANDS_TICKS) {
    const inputs = world.tick === 0 ? JOINS : [];
    if (world.tick % 199 === 198) {
      const columns = copyColumns(world, { part: 0, parts: 1 });
      const { tick } = world;
      world = emptyWorld(made);
      restoreWorld(world, soloCrew(world), { tick, columns });
    }
    if (eventful.has(world.tick + 1) || random.below(60) === 0)
      checkLocality(
        world,
        inputs,
        drawRegion(world, (limit) => random.below(limit)),
      );
    advance(world, soloCrew(world), { ticks: 1, inputs });
  }
  expect(hashOfWorld(world)).toBe(reference.hash);
});
