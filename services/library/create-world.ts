import { checkShape } from '../scenario/input/check-shape.ts';
import { integerIn, keys, optional } from '../scenario/input/shapes.ts';
import { Place } from '../scenario/input/source.ts';
import { blueprintOf, loadBlueprint } from '../scenario/load.ts';
import { SCENARIO, type Scenario } from '../scenario/schema.ts';
import { MAX_WORKERS } from '../worker-count.ts';
import { startRunner } from './runners.ts';
import { World } from './world.ts';

export interface WorldOptions {
  /** By default one a core, or for a small world none. */
  workers?: number;
  /** These three take the place of the scenario's own. */
  seed?: number;
  wildlife?: number;
  squares?: [east: number, south: number];
}

const { seed, wildlife, squares } = SCENARIO.properties;
const OPTIONS = keys(
  'options, such as {workers: 2}',
  optional({ workers: integerIn(1, MAX_WORKERS), seed, wildlife, squares }),
);

/** From a scenario, the path of one, or the name of a shipped one. Throws an `InputError` for what is wrong with it. */
export async function createWorld(scenario: Scenario | string, options: WorldOptions = {}): Promise<World> {
  checkShape(OPTIONS, { value: options, place: new Place('options') });
  const { workers, ...overrides } = options;
  const blueprint = await (typeof scenario === 'string'
    ? loadBlueprint(scenario, overrides)
    : blueprintOf(scenario, overrides));
  return new World(await startRunner(blueprint, workers), blueprint);
}
