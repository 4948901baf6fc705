import { clearWorld } from '../local/clear.ts';
import type { SavedState } from '../pool/saved.ts';
import { restoreWorld } from '../pool/saved.ts';
import type { Crew, World } from '../sim/index.ts';
import { idOf } from '../sim/index.ts';
import { Coordinator } from './coordinator.ts';
import { placesWhere } from './records.ts';
import { Shard } from './shard.ts';
import type { WorkerEnd } from './thread-link.ts';
import { openLink } from './thread-link.ts';

/** It never returns: the same worker must lead every step, since it has the shard's keys. */
function runShard(world: World, crew: Crew, { index, ...end }: WorkerEnd & { index: number }): void {
  const link = openLink(end);
  const shard = new Shard(world, crew, index, link.send);
  for (;;) shard.deliver(link.receive());
}

/** The world must hold everyone. */
function coordinate(world: World, _: Crew, { count, ...end }: WorkerEnd & { count: number }): void {
  world.shards = new Coordinator(world, openLink(end), count);
}

function rewind(world: World, crew: Crew, state: SavedState): void {
  world.shards = null;
  clearWorld(world);
  restoreWorld(world, crew, state);
}

/** With their owners, which is all that checking an edit reads. */
function loadCreatures(world: World, addresses: (number | string)[] | 'all'): void {
  const { id, owner } = world.creatures;
  if (addresses === 'all') world.shards?.loadAll('to read');
  else {
    const ids = new Set(addresses.map((address) => idOf(world, address)));
    const rows = placesWhere(world.totals.rows[0], (me) => ids.has(id[me]));
    world.shards?.loadRows(rows);
    world.shards?.loadRows(rows.map((me) => owner[me]));
  }
}

export const SHARD_CREW_TASKS = { runShard, coordinate, rewind };
export const SHARD_READ_TASKS = { loadCreatures };
