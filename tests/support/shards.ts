import { Coordinator } from '../../workers/shards/coordinator.ts';
import { COORDINATOR } from '../../workers/shards/messages.ts';
import { Shard } from '../../workers/shards/shard.ts';
import { allocateWorld, openWorld } from '../../workers/sim/index.ts';
import { soloCrew } from './solo.ts';

/**
 * Cuts a world into shards that all run on this thread, and returns them with its coordinator. With `below`, which draws
 * a whole number, messages are delayed, reordered and repeated.
 */
export function cutIntoShards(world, count, below?) {
  const inFlight = [];
  const send = (to, bytes) => {
    inFlight.push({ to, bytes });
    if (below?.(5) === 0) inFlight.push({ to, bytes });
  };
  const shards = Array.from({ length: count }, (_, index) => {
    const part = openWorld(allocateWorld(world.plan, world.terrain), world.takesShortcuts);
    return new Shard(part, soloCrew(part), index, send);
  });
  const receive = () => {
    while (inFlight.length > 0) {
      const [{ to, bytes }] = inFlight.splice(below?.(inFlight.length) ?? 0, 1);
      if (to === COORDINATOR) return bytes;
      shards[to].deliver(bytes);
    }
    throw new Error('The coordinator waits for a message that nobody has sent.');
  };
  world.shards = new Coordinator(world, { send, receive }, count);
  return { coordinator: world.shards, shards };
}
