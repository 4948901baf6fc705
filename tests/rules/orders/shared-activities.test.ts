import { describe, expect, it } from 'vitest';
import { OrderTracker } from '../../../services/stream/order-tracker.ts';
import { deathOf } from '../../../workers/sim/index.ts';
import { Scene, seconds } from '../../support/scene.ts';

const band = { name: 'red', species: 'human', band: 'red', count: 4, at: [1000, 1000] };
const near = (species, more) => ({ name: 'it', species, at: [1030, 1000], ...more });
const villager = near('human', { role: 'neutral', still: true });
const meatOf = (scene) => scene.world.bands.meat[0] / 100;

/** The receipts that end an order to the whole party. */
function act(scene, activity) {
  const tracker = new OrderTracker();
  tracker.enter('a', 0, scene.order({ do: 'act', activity, target: 'it' }), scene.world.tick);
  const receipts = scene.run(seconds(45)).events.flatMap((event) => tracker.follow(event)?.notice ?? []);
  return receipts.filter(({ status }) => status === 'done' || status === 'failed');
}

describe('an activity given to a whole party', () => {
  it.each([
    ['hire', villager, -20],
    ['recruit', villager, -60],
    ['talk', villager, 0],
    ['feed', near('dire-wolf', { role: 'captured' }), -15],
    ['capture', near('dire-wolf', { role: 'subdued' }), 0],
    ['butcher', near('hippidion', { dead: true }), 89],
  ])('is done once, and its receipts add up to what changed: %s', async (activity, subject, change) => {
    const scene = await Scene.of({ settings: { startingMeat: 100 }, creatures: [band, subject] });
    const receipts = act(scene, activity);
    expect(receipts.map(({ status }) => status)).toEqual(['done', 'done', 'done', 'done']);
    expect(meatOf(scene) - 100).toBeCloseTo(change, -0.3);
    expect(receipts.reduce((sum, { gained = 0, paid = 0 }) => sum + gained - paid, 100)).toBeCloseTo(meatOf(scene));
  });

  it('is paid for again when it is given again', async () => {
    const scene = await Scene.of({ settings: { startingMeat: 100 }, creatures: [band, villager] });
    act(scene, 'hire');
    expect(act(scene, 'hire').filter(({ paid }) => paid)).toMatchObject([
      { paid: 20, message: 'It has carried out the order. The band paid 20 meat.' },
    ]);
    expect(meatOf(scene)).toBe(60);
  });

  it('says what was paid when the meat runs out part way', async () => {
    const captive = near('dire-wolf', { role: 'captured' });
    const receipts = act(await Scene.of({ settings: { startingMeat: 7 }, creatures: [band, captive] }), 'feed');
    expect(receipts.map(({ code, paid }) => `${code} ${paid ?? 0}`).sort()).toEqual([
      ...Array(3).fill('no-meat 0'),
      'no-meat 5',
    ]);
  });

  it('says what a thief was given', async () => {
    const scene = await Scene.of({ creatures: [band, near('human', { role: 'thief' })] });
    scene.runUntil(() => scene.eventsOf('demanded').length > 0, seconds(10));
    expect(act(scene, 'give')).toMatchObject([{ status: 'done', paid: 20 }]);
  });
});

it('a carcass keeps how it died', async () => {
  const scene = await Scene.of({
    creatures: [
      near('hippidion', { still: true }),
      { name: 'cat', species: 'smilodon', at: [1000, 1000], hungry: true },
      { name: 'old', species: 'bison', at: [5000, 1000], dead: true },
    ],
  });
  scene.run(seconds(6));
  expect(['it', 'old', 'cat'].map((name) => deathOf(scene.world, scene.row(name)))).toEqual([
    { cause: 'predation', killerSpecies: 'smilodon' },
    { cause: 'scenario', killerSpecies: null },
    null,
  ]);
});
