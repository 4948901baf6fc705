import { Chronicle } from '../../workers/chronicle/chronicle.ts';
import { advance } from '../../workers/pool/advance.ts';
import { createWorld } from '../../workers/pool/create.ts';
import { reportOf } from '../../workers/queries/inspect.ts';
import { FOOT, MAP_SQUARE } from '../../workers/sim/engine/math/units.ts';
import { Life } from '../../workers/sim/rules/state/tables/codes.ts';
import { rowsWhere, shuffleRows } from '../support/rows.ts';
import { emptyWorld, soloCrew } from '../support/solo.ts';
import { checkLocality, drawRegion } from './checks/locality.ts';

/** On this thread. */
export function makeWorld(blueprint, firstTick, takesShortcuts = true) {
  const world = emptyWorld(blueprint, takesShortcuts);
  world.tick = world.totals.tick[0] = firstTick;
  createWorld(world, soloCrew(world), blueprint);
  return world;
}

/** The same world, run as JavaScript on this thread without shortcuts, in other squares and with its rows and jobs disturbed. */
export class Reference {
  readonly world;
  readonly chronicle = new Chronicle();
  /** Everyone as the last tick left them, in id order. */
  creatures;
  private readonly crew;
  private readonly chance;

  constructor(blueprint, firstTick, chance) {
    const plan = { ...blueprint.plan, squareSize: chance.pick([MAP_SQUARE, 777 * FOOT]) };
    this.chance = chance;

    this.world = makeWorld({ ...blueprint, plan }, firstTick, false);
    this.crew = {
      alone: soloCrew(this.world).alone,
      share: (phase) => {
        for (const job of chance.shuffled([...Array(phase.count(this.world)).keys()])) phase.run(this.world, job);
      },
    };
    this.report();
  }

  tick(inputs) {
    const { world, crew, chance } = this;
    if (chance.oneIn(40)) shuffleRows(world, crew, chance);

    if (chance.oneIn(20))
      checkLocality(
        world,
        inputs,
        drawRegion(world, (limit) => chance.below(limit)),
      );
    const result = advance(world, crew, { ticks: 1, inputs, events: 'all' });
    this.chronicle.add(result.news);
    this.report();
    return result;
  }

  private report() {
    const { world } = this;
    this.creatures = rowsWhere(world, (life) => life !== Life.Gone)
      .map((row) => ({ ...reportOf(world, row), lift: world.creatures.lift[row] / FOOT }))
      .sort((a, b) => a.id - b.id);
  }
}
