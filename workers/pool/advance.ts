import type { CreatureReport } from '../../proto/answers.ts';
import { type News, noNews } from '../chronicle/deed.ts';
import { gatherNews } from '../chronicle/news.ts';
import { unbalancedSpecies } from '../queries/audit.ts';
import { reportOf } from '../queries/inspect.ts';
import type { ShardStatus } from '../shards/coordinator.ts';
import { Coordinator } from '../shards/coordinator.ts';
import type { Creature } from '../sim/index.ts';
import { type Crew, type Input, Life, tick, type Verdict, type World, type WorldEvent } from '../sim/index.ts';
import { type MeasureDetail, type Measures, MeasuringCrew } from './measure.ts';

export interface AdvanceRequest {
  ticks: number;
  /** They enter before the first of the ticks, in this order. */
  inputs?: Input[];
  /** Which events to return: none if left out. */
  events?: 'orders' | 'all';
  /** Whether to stop after a tick with an event other than an order's, so that it can be seen as things then stood. */
  untilIncident?: boolean;
  /** Whether to report every named creature after every tick. */
  trace?: boolean;
  measure?: MeasureDetail | false;
  /** Whether to check the ledger against a count after every tick, and throw if it is out. */
  audit?: boolean;
}

export interface AdvanceResult {
  tick: number;
  /** One for each input. */
  verdicts: Verdict[];
  /** How long each input took to check and apply. */
  inputMs: number[];
  events: WorldEvent[];
  trace: CreatureReport[];
  news: News;
  measures?: Measures;
  /** For a sharded world. */
  shards?: ShardStatus;
}

function traceNamed(world: World): CreatureReport[] {
  const { id, life } = world.creatures;
  const named: Creature[] = [];
  // A scenario's named creatures are the first to be given ids.
  const lastNamed = world.editions.names > 0 ? Number.POSITIVE_INFINITY : (world.plan.names.at(-1)?.[1] ?? 0);
  for (let row = 0; row < world.totals.rows[0]; row++) {
    if (id[row] <= lastNamed && life[row] !== Life.Gone && world.nameById.has(id[row])) named.push(row);
  }
  world.shards?.loadRows(named);
  return named.map((me) => reportOf(world, me)).sort((a, b) => a.id - b.id);
}

function audit(world: World): void {
  const [species] = unbalancedSpecies(world);
  if (species !== undefined) throw new Error(`At tick ${world.tick} the ledger of ${species} does not add up.`);
}

export function advance(world: World, workers: Crew, request: AdvanceRequest): AdvanceResult {
  const measuring = request.measure ? new MeasuringCrew(workers, request.measure) : null;
  const crew = measuring ?? workers;
  const events: WorldEvent[] = [];
  const traces: CreatureReport[][] = [];
  let verdicts: Verdict[] = [];
  const inputMs: number[] = [];
  const timed = (admit: () => Verdict) => {
    const start = performance.now();
    const verdict = admit();
    inputMs.push(performance.now() - start);
    return verdict;
  };
  const news = noNews();
  for (let count = 0; count < request.ticks; count++) {
    const inputs = count === 0 ? (request.inputs ?? []) : [];
    // The chronicle needs the events of any world that has bands.
    const told: WorldEvent[] = [];
    world.events = request.events || world.totals.bands[0] > 0 || inputs.length > 0 ? told : null;
    if (count === 0) verdicts = tick(world, crew, inputs, timed);
    else tick(world, crew, inputs);
    gatherNews(
      world,
      news,
      told,
      inputs.filter((_, index) => verdicts[index].status === 'accepted'),
    );
    if (request.events) for (const event of told) events.push(event);
    if (request.audit) audit(world);
    if (request.trace) traces.push(traceNamed(world));
    if (request.untilIncident && request.events && told.some(({ kind }) => kind !== 'order')) break;
  }
  world.events = null;
  const coordinator = world.shards instanceof Coordinator ? world.shards : null;
  const ofShards = coordinator?.takeMeasures();
  const own = measuring?.measures();
  const measures = own && { ...own, ...ofShards, phaseMs: { ...own.phaseMs, ...ofShards?.phaseMs } };
  return {
    tick: world.tick,
    verdicts,
    inputMs,
    events: request.events === 'orders' ? events.filter((event) => event.kind === 'order') : events,
    trace: traces.flat(),
    news,
    measures,
    shards: coordinator?.status,
  };
}
