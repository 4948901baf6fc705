import { expect, it } from 'vitest';
import { FOOT } from '../../workers/sim/index.ts';
import { idsSeenBy } from '../../workers/stream/fog.ts';
import { Scene } from '../support/scene.ts';
import { cutIntoShards } from '../support/shards.ts';

/** Nobody here has a name, since tracing a creature loads it on every tick. */
async function wholeAndSharded(creatures, walls = []) {
  const scenes = await Promise.all([0, 1].map(() => Scene.of({ creatures, walls })));
  const { coordinator } = cutIntoShards(scenes[1].world, 2);
  coordinator.fixedBorders = [5120 * FOOT];
  return scenes;
}

it('an alarm wakes herd-mates whom the coordinator does not hold', async () => {
  const scenes = await wholeAndSharded(
    [
      { species: 'hippidion', count: 24, spread: 70, at: [5000, 5120] },
      { species: 'dire-wolf', count: 3, hungry: true, at: [5000, 5460] },
    ],
    // Those behind it learn of the wolves only by the alarm.
    [{ rect: [4000, 5119, 6000, 5121], height: 12 }],
  );
  const [whole, sharded] = scenes.map((scene) => scene.run(450));
  expect(whole.world.herds.alarmAt[0]).toBeGreaterThan(0);
  expect(sharded.hash).toBe(whole.hash);
});

it('a band that is away, and so has nothing reported round it, still sees what is there', async () => {
  const scenes = await wholeAndSharded([{ species: 'bison', count: 5, at: [5000, 5200], still: true }]);
  const seen = scenes.map((scene) => {
    scene.step(3, [{ type: 'band', name: 'away', at: [5000, 5050] }]);
    return [...idsSeenBy(scene.world, 0)].sort();
  });
  expect([seen[1], seen[0].length]).toEqual([seen[0], 9]);
});
