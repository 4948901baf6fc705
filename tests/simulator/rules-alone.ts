import { advance } from '../../workers/pool/advance.ts';
import { copyColumns, restoreWorld } from '../../workers/pool/saved.ts';
import { explainCreature } from '../../workers/queries/explain.ts';
import { openWorld } from '../../workers/sim/open-world.ts';
import { namesOfBands } from '../../workers/sim/rules/bands/bands.ts';
import { sortRows } from '../../workers/sim/rules/population/sort-rows.ts';
import { hashOfWorld } from '../../workers/sim/rules/state/hash.ts';
import { allocateWorld } from '../../workers/sim/rules/state/tables/layout.ts';
import { moveOf } from '../support/avatars.ts';
import { soloCrew } from '../support/solo.ts';
import { Chance } from './draw/chance.ts';
import { drawChange } from './draw/changes.ts';
import { drawGameTurn } from './draw/game.ts';
import { drawOrder } from './draw/orders.ts';
import { drawWorld } from './draw/world.ts';
import { Referee } from './referee.ts';
import { makeWorld, Reference } from './reference.ts';
import { inputOf } from './requests.ts';
import { ShardedTwin } from './sharded.ts';

function drawInputs(chance, arena, { world, creatures }) {
  const inputs = chance.oneIn(6) ? [inputOf(drawChange(chance, arena, world, creatures), world)] : [];
  namesOfBands(world).forEach((name, band) => {
    const isPresent = world.bands.players[band] > 0;
    if (chance.oneIn(isPresent ? 200 : 30)) inputs.push({ type: isPresent ? 'leave' : 'join', band });
    else if (isPresent && chance.oneIn(6))
      inputs.push({ type: 'order', band, seesAll: chance.oneIn(3), ...drawOrder(chance, arena, creatures, name) });
  });
  if (chance.oneIn(80)) inputs.push({ type: 'band', name: `band-joined-${world.tick}`, safeStart: true });
  const game = drawGameTurn(chance, arena, creatures);
  const moves = game.bodies.length > 0 ? [moveOf({ world }, ...game.bodies)] : [];
  return [...moves, ...inputs, ...game.inputs];
}

function savedAndRestored(world) {
  const { heights, cover } = world.terrain;
  const copy = openWorld(allocateWorld(world.plan, { heights, cover }));
  restoreWorld(copy, soloCrew(copy), { tick: world.tick, columns: copyColumns(world, { part: 0, parts: 1 }) });
  return copy;
}

/** A seed's world on this thread, with no workers, sockets or disk to wait for. Resolves with the last hash. */
export async function runRulesAlone(seed, ticks, tally, beforeTick?) {
  const { arena, blueprint, firstTick } = await drawWorld(seed);
  const chance = new Chance(seed, 'inputs');
  const reference = new Reference(blueprint, firstTick, new Chance(seed, 'reference'));
  const referee = new Referee(reference, tally);
  const sharded = new ShardedTwin(reference, new Chance(seed, 'shards'), tally);
  let world = makeWorld(blueprint, firstTick);
  try {
    referee.judge(world);
    while (world.tick < firstTick + ticks) {
      await beforeTick?.({ reference, world });
      if (chance.oneIn(150)) world = savedAndRestored(world);
      if (chance.oneIn(30)) {
        const ends = [0, 1].map(() => chance.below(world.totals.rows[0] + 1)).sort((a, b) => a - b);
        sortRows(world, soloCrew(world), ends[0], chance.oneIn(2) ? ends[1] : undefined);
      }
      // Asking why must leave no trace.
      explainCreature(world, chance.pick(reference.creatures)?.id ?? 0);
      const inputs = drawInputs(chance, arena, reference);
      sharded.follow(inputs, referee.play(inputs));
      advance(world, soloCrew(world), { ticks: 1, inputs });
      referee.judge(world);
    }
    sharded.judge();
    return hashOfWorld(world);
  } catch (error) {
    throw Object.assign(error, { tick: reference.world.tick });
  }
}
