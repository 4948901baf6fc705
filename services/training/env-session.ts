import { Type } from 'typebox';
import { MAX_STEP_TICKS } from '../../proto/schemas.ts';
import { loadLocalWorlds } from '../../workers/local/load.ts';
import type { Blueprint } from '../../workers/pool/create.ts';
import { ACTIONS } from '../../workers/training/actions.ts';
import type { Episodes } from '../../workers/training/episodes.ts';
import { FEATURES } from '../../workers/training/observation.ts';
import { InputError } from '../input-error.ts';
import { requireMemory, sizeOfPlan } from '../memory-estimate.ts';
import { checkShape } from '../scenario/input/check-shape.ts';
import { integerIn, keys, listOf, optional } from '../scenario/input/shapes.ts';
import { Place } from '../scenario/input/source.ts';
import { suggest } from '../scenario/input/suggest.ts';
import { buildBlueprint, readScenario } from '../scenario/load.ts';
import { decodeSaved, encodeSaved } from './saved-bytes.ts';

const MAX_WORLDS = 1024;

const OPEN = keys('the options of an environment', {
  scenario: Type.Unsafe<string | object>({ type: ['string', 'object'], title: 'a name, a path or a scenario' }),
  worlds: integerIn(1, MAX_WORLDS),
  ticks: integerIn(1, MAX_STEP_TICKS),
  ...optional({
    /** Without it, all are played. */
    bands: listOf(
      'a list of bands',
      Type.Unsafe<string | number>({ type: ['string', 'integer'], title: "a band's name" }),
    ),
    max_steps: integerIn(1, 2 ** 31),
    /** Keys of a scenario, which take the place of its own. */
    changes: Type.Unsafe<object>({ type: 'object', title: 'keys of a scenario' }),
  }),
});

/** In `seeds`, a world with a number is reset, and one with null is stepped, or for a reset left as it is. */
export type Request =
  { do: 'step' | 'reset'; seeds?: (number | null)[] } | { do: 'save' | 'restore' | 'hash' | 'orders'; world: number };

export type Reply = [answer: unknown, parts: Uint8Array[]];

/** A number stands for a place in the scenario's order. */
function findBands({ plan }: Blueprint, wanted: (string | number)[] = plan.bands): number[] {
  if (plan.bands.length === 0 || wanted.length === 0)
    throw new InputError('There is no band to play. A scenario needs a creature with "role: member" and a "band".');
  const found = wanted.map((name) => {
    const band = typeof name === 'number' ? name : plan.bands.indexOf(name);
    if (plan.bands[band] !== undefined) return band;
    throw new InputError(`There is no band "${name}". ${suggest(String(name), plan.bands)}`);
  });
  return [...new Set(found)].sort((a, b) => a - b);
}

/** The worlds of one `steppe env` process, which all have one scenario. */
export class EnvSession {
  private readonly blueprint: Blueprint;
  private readonly worlds: Episodes[];
  private readonly actionsPerWorld: number;

  private constructor(blueprint: Blueprint, worlds: Episodes[]) {
    this.blueprint = blueprint;
    this.worlds = worlds;
    this.actionsPerWorld = worlds[0].slots * worlds[0].rosters.length;
  }

  /** Also gives all that a client must know to read the records. */
  static async open(request: unknown): Promise<[EnvSession, description: object]> {
    const options = checkShape(OPEN, { value: request, place: new Place('options') });
    const { scenario, changes, ticks, max_steps: maxSteps } = options;
    const source =
      typeof scenario === 'string' ? await readScenario(scenario) : { value: scenario, place: new Place('scenario') };
    const warnings: string[] = [];
    const changed = changes ? { ...source, value: { ...(source.value as object), ...changes } } : source;
    const blueprint = await buildBlueprint(changed, {}, (warning) => warnings.push(warning));
    const size = sizeOfPlan(blueprint.plan);
    requireMemory(size, new Array(options.worlds).fill(0));
    const bands = findBands(blueprint, options.bands);
    const { Episodes } = await loadLocalWorlds();
    const episodeOptions = { bands, ticksPerStep: ticks, maxTicks: maxSteps && maxSteps * ticks };
    const worlds = Array.from({ length: options.worlds }, () => new Episodes(blueprint, episodeOptions));
    const [{ layout, rosters, local }] = worlds;
    const described = bands.map((band, place) => {
      if (rosters[place].length === 0)
        throw new InputError(`The band "${blueprint.plan.bands[band]}" has nobody alive.`);
      const members = rosters[place].map((id) => ({ id, name: local.world.nameById.get(id) ?? null }));
      return { name: blueprint.plan.bands[band], members };
    });
    const description = {
      layout,
      bands: described,
      features: FEATURES,
      actions: ACTIONS,
      isCompiled: local.isCompiled,
      warnings,
    };
    return [new EnvSession(blueprint, worlds), description];
  }

  answer(request: Request, bytes: Uint8Array): Reply {
    const { worlds, blueprint } = this;
    if (!('world' in request)) {
      const count = this.actionsPerWorld;
      if (request.do === 'step') this.checkActions(bytes, worlds.length * count);
      worlds.forEach((world, index) => {
        const seed = request.seeds?.[index] ?? null;
        if (seed !== null) world.reset(seed);
        else if (request.do === 'step') world.step(bytes.subarray(index * count, (index + 1) * count));
      });
      return [null, worlds.map((world) => world.bytes)];
    }
    const world = worlds[request.world];
    if (!world) throw new InputError(`There is no world ${request.world}. Give one from 0 to ${worlds.length - 1}.`);
    switch (request.do) {
      case 'save':
        return [null, [encodeSaved(blueprint, world.save())]];
      case 'restore':
        world.restore(decodeSaved(blueprint, bytes));
        return [null, []];
      case 'hash':
        return [world.hash(), []];
      case 'orders':
        this.checkActions(bytes, this.actionsPerWorld);
        return [world.ordersOf(bytes), []];
    }
  }

  private checkActions(actions: Uint8Array, count: number): void {
    if (actions.length !== count || actions.some((code) => code >= ACTIONS.length))
      throw new InputError(`Give ${count} actions, each from 0 to ${ACTIONS.length - 1}.`);
  }
}
