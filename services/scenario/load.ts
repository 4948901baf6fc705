import { existsSync } from 'node:fs';
import type { Intro } from '../../proto/messages.ts';
import type { Blueprint } from '../../workers/pool/create.ts';
import {
  COVER_NAMES,
  DEFAULT_YEAR,
  type Ecology,
  FOOT,
  MAP_SQUARE,
  TICKS_PER_SECOND,
} from '../../workers/sim/index.ts';
import { InputError } from '../input-error.ts';
import { requireMemory, sizeOfPlan } from '../memory-estimate.ts';
import { likesOf, readBrains } from './brains/read.ts';
import { CreatureList } from './creatures/creature-list.ts';
import { readOrders } from './creatures/orders.ts';
import { type Layout, readShares, scatterWildlife } from './creatures/wildlife.ts';
import { readGoal } from './goal.ts';
import { checkShape } from './input/check-shape.ts';
import { Place, readSource, type Source } from './input/source.ts';
import { suggest } from './input/suggest.ts';
import { planProps, readWalls } from './obstacles/walls.ts';
import { type Extent, readRect, secondsOf, within } from './quantities.ts';
import { SCENARIO, type Scenario } from './schema.ts';
import { readBandRules, readSettings } from './settings.ts';
import { shippedFiles } from './shipped.ts';
import { draftSpecies } from './species/drafts.ts';
import { planSpecies } from './species/species.ts';
import { readGround } from './terrain/ground.ts';
import { placementWarnings } from './warnings.ts';
import { readZones } from './zones.ts';

/** What the command line can change about a scenario. */
export interface Overrides {
  seed?: number;
  wildlife?: number;
  squares?: [number, number];
  layout?: Layout;
  /** In the simulation's units. */
  squareSize?: number;
}

/** The intro is for viewers, and no part of the world. */
export type LoadedScenario = Blueprint & { intro?: Intro };

type Warn = (warning: string) => void;

/** Spare rows for creatures that are added later. */
const SPARE_ROWS = 8192;

/** With no capacity given, the world may grow to twice its start, and a small one to a few thousand. */
function readEcology(given: Scenario['ecology'] = true, place: Place, start: number): Ecology | undefined {
  if (given === false) return undefined;
  const {
    year = DEFAULT_YEAR / TICKS_PER_SECOND,
    capacity = 2 * start + SPARE_ROWS,
    immigration = false,
  } = given === true ? {} : given;
  if (capacity < start) place.at('capacity').fail(`the world starts with ${start} creatures. Give at least that.`);
  const seconds = within(place.at('year'), secondsOf(year), 60, 604_800, 's');
  return { year: Math.round(seconds * TICKS_PER_SECOND), capacity, immigration };
}

function readIntro(
  { says, view, follow }: NonNullable<Scenario['intro']>,
  place: Place,
  creatures: CreatureList,
  ground: Extent,
): Intro {
  const rect = view && readRect(place.at('view'), view, ground);
  return {
    says,
    view: rect && [rect.x0 / FOOT, rect.z0 / FOOT, rect.x1 / FOOT, rect.z1 / FOOT],
    follow: follow === undefined ? undefined : creatures.idOf(follow, place.at('follow')),
  };
}

export async function buildBlueprint(source: Source, overrides: Overrides, warn: Warn): Promise<LoadedScenario> {
  const { place } = source;
  const scenario = checkShape(SCENARIO, source);
  const seed = overrides.seed ?? scenario.seed ?? 1;
  const settings = readSettings(scenario.settings, place.at('settings'));
  const { ground, land } = await readGround(scenario.terrain, overrides.squares ?? scenario.squares, place);
  const walls = await readWalls(scenario.walls, place.at('walls'), ground);
  const patches = (scenario.cover ?? []).map(({ kind, rect }, index) => ({
    ...readRect(place.at('cover', index, 'rect'), rect, ground),
    cover: COVER_NAMES.indexOf(kind),
  }));
  const drafts = await draftSpecies(scenario.species, place.at('species'));
  const species = planSpecies(drafts, likesOf(scenario.brains));
  const zones = readZones(scenario.zones ?? [], place.at('zones'), species, ground);
  const surroundings = { species: [...drafts.keys()], zones, extent: ground, sightRange: settings.sightRange };
  const brains = readBrains(scenario.brains, place.at('brains'), surroundings);
  const creatures = new CreatureList(scenario.creatures ?? [], place.at('creatures'), species, ground);
  const wildlife = overrides.wildlife ?? scenario.wildlife ?? 0;
  const shares = readShares(scenario.mix, place.at('mix'), drafts);
  if (wildlife > 0 && shares.every((share) => share === 0))
    place.at('wildlife').fail('no species has a share of it. Give one a "share" above 0, or give a "mix".');
  const ecology = readEcology(scenario.ecology, place.at('ecology'), creatures.count + wildlife);
  const goal = scenario.goal && readGoal(scenario.goal, place.at('goal'), { species, zones, settings });
  const blueprint: Blueprint = {
    plan: {
      seed,
      terrain: { ...ground, patches, walls, props: planProps(seed, settings, land === 'flat') },
      squareSize: overrides.squareSize ?? MAP_SQUARE,
      capacity: (ecology?.capacity ?? creatures.count + wildlife) + SPARE_ROWS,
      ecology,
      settings,
      species,
      ...(brains.length > 0 && { brains }),
      bands: creatures.bands,
      bandRules: readBandRules(scenario, place, species),
      names: [...creatures.idByName],
      script: readOrders(scenario.orders ?? [], place.at('orders'), creatures, ground),
      ...(zones.length > 0 && { zones }),
      ...(goal && { goal }),
    },
    land,
    population: {
      groups: creatures.groups,
      scatters: scatterWildlife(wildlife, shares, ground, overrides.layout ?? 'even'),
    },
  };
  requireMemory(sizeOfPlan(blueprint.plan));
  for (const warning of placementWarnings(blueprint, place.at('creatures'))) warn(warning);
  if (!scenario.intro) return blueprint;
  return { ...blueprint, intro: readIntro(scenario.intro, place.at('intro'), creatures, ground) };
}

/** From a scenario that is already in memory. Its paths are taken from the working folder. */
export function blueprintOf(scenario: unknown, overrides: Overrides = {}): Promise<LoadedScenario> {
  return buildBlueprint({ value: scenario, place: new Place('scenario') }, overrides, console.error);
}

/** The shipped scenario of that name, or else a file. Write `./name` for a file that has a shipped one's name. */
export function readScenario(nameOrPath: string): Promise<Source> {
  const shipped = shippedFiles('scenarios');
  const file = shipped.get(nameOrPath) ?? nameOrPath;
  if (!existsSync(file) && /^[\w-]*$/.test(file)) {
    throw new InputError(`"${file}" is neither a file nor a shipped scenario. ${suggest(file, [...shipped.keys()])}`);
  }
  return readSource(file);
}

export async function loadBlueprint(
  nameOrPath: string,
  overrides: Overrides = {},
  warn: Warn = console.error,
): Promise<LoadedScenario> {
  return buildBlueprint(await readScenario(nameOrPath), overrides, warn);
}
