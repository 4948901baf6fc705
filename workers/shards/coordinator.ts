import type { Measures } from '../pool/measure.ts';
import type { Area, Creature, Shards, World } from '../sim/index.ts';
import { haloOf, leadersOnBeat, rowsForSerialSteps, speciesOf, TICKS_PER_SECOND } from '../sim/index.ts';
import { Balancer } from './balancer.ts';
import { LoadedRows } from './loaded-rows.ts';
import type { Link, Message, Report, ShardLoad, Wanted } from './messages.ts';
import { COORDINATOR, Mailbox } from './messages.ts';
import type { Partition } from './partition.ts';
import { axisOf, evenBorders, heldBy, intersection, profileOf, stripOfShard } from './partition.ts';
import type { Patches } from './patches.ts';
import { applyPatch, bytesOfPatch, Mirror } from './patches.ts';
import type { Records } from './records.ts';
import { appendRows, asIs, columnsOf, placesWhere, unpackRows } from './records.ts';
import { diffTables } from './replicated-tables.ts';
import { bytesInUse, inWholeCells } from './reports.ts';
import { runShardRead } from './shard-reads.ts';
import { areasGained, creaturesFor, describeRows } from './steps.ts';

/** A creature that had to be asked for comes with the reports for this long, since many are wanted once a second. */
const WANTED_TICKS = TICKS_PER_SECOND + 1;
const MOST_WANTED = 2000;

/** Since the shards were started. */
export interface Traffic {
  steps: number;
  /** Exchanges beyond the one of each step. */
  extraRounds: number;
  /** The time from sending a step to its last report, less the slowest shard's work. */
  waitingMs: number;
  /** `herds` is all the world-wide tables but the census, and `requests` the rest of what the coordinator sends and gets. */
  bytes: { ghosts: number; census: number; herds: number; requests: number };
}

export interface ShardStatus extends Partition {
  loads: ShardLoad[];
  traffic: Traffic;
  /** What the whole world's tables take. */
  tableBytes: number;
}

/** Has a world's phases run by shards, while its serial steps run here. It starts from a world that holds everyone. */
export class Coordinator implements Shards {
  /** Borders to use from the next step on, in place of those that the load calls for. */
  fixedBorders: number[] | null = null;
  private readonly world: World;
  private readonly link: Link;
  private readonly shards: number[];
  private readonly mailbox: Mailbox;
  private readonly loaded: LoadedRows;
  private readonly sentTables = new Mirror();
  private readonly balancer = new Balancer();
  /** Each shard's count of its own creatures, by tile. */
  private readonly owned: Int32Array[];
  /** By key: when it was last asked for, and when its shard last reported it as a leader. */
  private readonly wanted = new Map<Creature, number>();
  private readonly publishedAt: Int32Array;
  /** Null until the first step has dealt the creatures out. */
  private partition: Partition | null = null;
  private loads: ShardLoad[] = [];
  private phaseMs: Record<string, number> = {};
  private readonly counts = { steps: 0, extraRounds: 0, waitingMs: 0, census: 0, herds: 0 };

  constructor(world: World, link: Link, count: number) {
    this.world = world;
    this.link = link;
    this.shards = placesWhere(count, () => true);
    this.mailbox = new Mailbox(COORDINATOR, link.send);
    this.loaded = new LoadedRows(world);
    this.owned = this.shards.map(() => new Int32Array(world.tiles.count.length));
    this.publishedAt = new Int32Array(world.plan.capacity);
  }

  runPhases(): void {
    const { world, loaded, shards } = this;
    const partition = this.nextPartition();
    const gained = shards.map((shard) => areasGained(this.partition, partition, shard));
    this.loadAreas(gained.flat());
    const { changed, woken } = loaded.takeChanges();
    for (const [key, tick] of this.wanted) if (world.tick - tick > WANTED_TICKS) this.wanted.delete(key);
    const common = {
      type: 'step' as const,
      partition,
      tables: this.diffTables(),
      changed: describeRows(world, changed),
      woken: describeRows(world, woken),
      planned: world.lists.planned.slice(0, world.totals.planned[0]),
      wanted: [...this.wanted.keys()],
    };
    const start = performance.now();
    for (const shard of shards)
      this.mailbox.send(shard, { ...common, ...creaturesFor(world, heldBy(partition, shard), gained[shard], changed) });
    this.partition = partition;
    loaded.release(changed);
    world.totals.wounds[0] = world.totals.missiles[0] = 0;
    const reports = shards.map((shard) => this.receive<Report>(shard));
    this.noteLoads(
      reports.map(({ load }) => load),
      performance.now() - start,
    );
    world.tiles.count.fill(0);
    for (const shard of shards) this.takeReport(shard, reports[shard]);
    this.loadRows(rowsForSerialSteps(world));
  }

  loadRows(rows: Iterable<Creature>): void {
    const keys = new Set<Creature>();
    for (const me of rows) {
      if (this.loaded.isAbsent(me)) keys.add(me);
      if (this.wanted.has(me) || (keys.has(me) && this.wanted.size < MOST_WANTED)) this.wanted.set(me, this.world.tick);
      this.loaded.markChanged(me);
    }
    if (keys.size > 0) this.load({ keys: [...keys] });
  }

  loadAreas(wanted: Area[]): void {
    const { partition, loaded } = this;
    if (!partition || loaded.isWhole) return;
    const areas = wanted.filter((area) => !loaded.covers(area)).map(inWholeCells);
    if (areas.length === 0) return;
    const owners = this.shards.filter((shard) =>
      areas.some((area) => intersection(area, stripOfShard(partition, shard))),
    );
    this.load({ areas }, owners);
    loaded.addAreas(areas);
  }

  loadReferrers(me: Creature): void {
    if (!this.loaded.isWhole) this.load({ referrersOf: me });
  }

  loadLeaders(): void {
    const { world, publishedAt, loaded } = this;
    const missing = leadersOnBeat(world, world.tick).filter(
      (me) => publishedAt[me] !== world.tick && loaded.isAbsent(me),
    );
    if (missing.length > 0) this.load({ keys: missing });
  }

  loadAll(purpose: 'to read' | 'to change'): void {
    if (!this.loaded.isWhole) this.load({ all: true });
    this.loaded.isWhole = true;
    if (purpose === 'to change') for (let me = 0; me < this.world.totals.rows[0]; me++) this.loaded.markChanged(me);
  }

  ask(read: string, argument: unknown): unknown[] {
    // Before the first step the shards hold nobody.
    if (!this.partition) return [runShardRead(this.world, read, argument)];
    return this.exchange({ type: 'ask', read, argument }, this.shards);
  }

  /** The time that each phase has taken the slowest shard since the last call, and what the exchange added. */
  takeMeasures(): Pick<Measures, 'phaseMs' | 'isCompiled'> {
    const { phaseMs } = this;
    this.phaseMs = {};
    return { phaseMs, isCompiled: this.loads.every(({ isCompiled }) => isCompiled) };
  }

  get status(): ShardStatus {
    const { census, herds, ...counts } = this.counts;
    const { sent, received } = this.mailbox.bytes;
    const ghosts = this.loads.reduce((sum, { ghostBytes }) => sum + ghostBytes, 0);
    return {
      ...(this.partition ?? this.nextPartition()),
      loads: this.loads,
      traffic: { ...counts, bytes: { ghosts, census, herds, requests: sent + received - census - herds } },
      tableBytes: bytesInUse(this.world),
    };
  }

  private nextPartition(): Partition {
    const { world, partition } = this;
    const halo = haloOf(world.settings, speciesOf(world));
    const borders =
      this.fixedBorders ??
      (partition
        ? this.balancer.nextBorders(world, partition, this.owned)
        : evenBorders(world, profileOf(world, world.tiles.count), this.shards.length, halo));
    return { axis: axisOf(world), borders, halo };
  }

  private diffTables(): Patches {
    const patches = diffTables(this.world, this.sentTables);
    for (const [name, patch] of Object.entries(patches))
      this.counts[name.startsWith('census.') ? 'census' : 'herds'] += bytesOfPatch(patch) * this.shards.length;
    return patches;
  }

  private takeReport(shard: number, report: Report): void {
    const { world, loaded } = this;
    unpackRows(world, 'creatures', report.leaders, asIs);
    for (const leader of report.leaders.at) this.publishedAt[leader] = world.tick + 1;
    for (const [column, patch] of Object.entries(report.steering)) applyPatch(columnsOf(world, 'herds')[column], patch);
    for (const table of ['requests', 'wounds', 'missiles'] as const) appendRows(world, table, report[table], asIs);
    const owned = this.owned[shard];
    if (report.tiles.count) applyPatch(owned, report.tiles.count);
    for (let tile = 0; tile < owned.length; tile++) world.tiles.count[tile] += owned[tile];
    loaded.add(report.records);
    loaded.addAreas(report.areas);
    this.counts.herds += Object.values(report.leaders.columns).reduce((sum, { byteLength }) => sum + byteLength, 0);
  }

  private noteLoads(loads: ShardLoad[], wallMs: number): void {
    const slowest = loads.reduce((most, load) => (load.workMs > most.workMs ? load : most));
    const exchange = Object.values(slowest.phaseMs).reduce((rest, spent) => rest - spent, wallMs);
    for (const [phase, spent] of Object.entries({ ...slowest.phaseMs, exchange }))
      this.phaseMs[phase] = (this.phaseMs[phase] ?? 0) + spent;
    // The first step's time goes on taking in the creatures.
    if (this.counts.steps++ > 0) this.balancer.note(loads.map(({ workMs }) => workMs));
    this.counts.waitingMs += Math.max(0, wallMs - slowest.workMs);
    this.loads = loads;
  }

  private load(wanted: Wanted, shards = this.shards): void {
    for (const records of this.exchange({ type: 'load', wanted, except: this.loaded.keys }, shards))
      this.loaded.add(records as Records);
  }

  private exchange(message: Message, shards: number[]): unknown[] {
    this.counts.extraRounds++;
    for (const shard of shards) this.mailbox.send(shard, message);
    return shards.map((shard) => this.receive<Extract<Message, { type: 'answer' }>>(shard).value);
  }

  private receive<Kind extends Message>(shard: number): Kind {
    while (!this.mailbox.peek(shard)) this.mailbox.accept(this.link.receive());
    return this.mailbox.take(shard);
  }
}
