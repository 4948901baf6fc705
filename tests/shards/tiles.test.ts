import { expect, it } from 'vitest';
import { FOOT } from '../../workers/sim/index.ts';
import { STREAM_TASKS } from '../../workers/stream/tasks.ts';
import { Scene } from '../support/scene.ts';
import { cutIntoShards } from '../support/shards.ts';

it('tiles that a border cuts are encoded as they are without it, and so is a large load', async () => {
  const [whole, sharded] = await Promise.all([0, 1].map(() => Scene.of({ wildlife: 4000 })));
  cutIntoShards(sharded.world, 3).coordinator.fixedBorders = [5120 * FOOT, 14_336 * FOOT];
  const tiles = [...whole.world.tiles.count.keys()];
  const streamOf = (scene) => {
    const first = STREAM_TASKS.packTiles(scene.run(3).world, { tiles: Int32Array.from(tiles), last: [], elapsed: 3 });
    const { deltas } = STREAM_TASKS.packTiles(scene.run(2).world, {
      tiles: first.pack.tiles,
      last: [first.pack],
      elapsed: 2,
    });
    return [deltas, STREAM_TASKS.encodeTiles(scene.world, tiles), [...scene.world.tiles.count], scene.hash];
  };
  const wanted = streamOf(whole);
  expect(streamOf(sharded)).toEqual(wanted);
  expect(wanted[0].length).toBeGreaterThan(1000);
});
