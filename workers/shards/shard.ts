import type { MeasurableCrew } from '../pool/measure.ts';
import { MeasuringCrew } from '../pool/measure.ts';
import type { Creature, World } from '../sim/index.ts';
import {
  areasForSerialSteps,
  forgetBounds,
  Kind,
  NOBODY,
  resetBoundsAround,
  rowsForSerialSteps,
  runPhases,
  sortWindowAt,
  TICKS_PER_SECOND,
  wake,
  wakeWatchersOf,
} from '../sim/index.ts';
import { GhostList } from './ghosts.ts';
import type { Message, Send, Step } from './messages.ts';
import { COORDINATOR, Mailbox } from './messages.ts';
import type { Partition } from './partition.ts';
import { ghostArea, outsideOf, stripOfShard } from './partition.ts';
import type { Patches } from './patches.ts';
import { Mirror } from './patches.ts';
import { appendRows, placesWhere } from './records.ts';
import { Replica } from './replicated-tables.ts';
import { bytesInUse, recordsWanted, reportOfShard, rowsInArea } from './reports.ts';
import { runShardRead } from './shard-reads.ts';
import { ShardRows } from './shard-rows.ts';

const GARBAGE_PERIOD = 30 * TICKS_PER_SECOND;

/**
 * One strip of a world, in tables of its own. It runs the phases on what it owns and on its ghosts, and then throws the
 * ghosts away. So between steps it holds only what it owns, which is whatever has ended up in its strip.
 */
export class Shard {
  readonly world: World;
  private readonly crew: MeasurableCrew;
  private readonly index: number;
  private readonly mailbox: Mailbox;
  private readonly rows: ShardRows;
  private readonly replica: Replica;
  private readonly reportedTiles = new Mirror();
  private readonly ghostLists = new Map<string, GhostList>();
  /** As of the last step. */
  private partition: Partition | null = null;
  private ghostBytes = 0;
  private ghostMs = 0;

  constructor(world: World, crew: MeasurableCrew, index: number, send: Send) {
    this.world = world;
    this.crew = crew;
    this.index = index;
    this.mailbox = new Mailbox(index, send);
    this.rows = new ShardRows(world);
    this.replica = new Replica(world);
  }

  /** Takes a message, and does all that it now can. */
  deliver(bytes: Uint8Array): void {
    const { mailbox } = this;
    mailbox.accept(bytes);
    for (let message = mailbox.peek(COORDINATOR); message; message = mailbox.peek(COORDINATOR)) {
      if (message.type === 'step' && !this.senders.every((shard) => mailbox.peek(shard))) return;
      mailbox.take(COORDINATOR);
      if (message.type === 'step') this.step(message);
      else mailbox.send(COORDINATOR, { type: 'answer', value: this.answer(message) });
    }
  }

  /** The shards that send it ghosts. */
  private get senders(): number[] {
    const { partition, index } = this;
    return partition
      ? placesWhere(partition.borders.length + 1, (owner) => ghostArea(partition, owner, index) !== null)
      : [];
  }

  private ghostList(owner: number, holder: number): GhostList {
    const list = this.ghostLists.get(`${owner} ${holder}`) ?? new GhostList(this.world.plan.capacity);
    this.ghostLists.set(`${owner} ${holder}`, list);
    return list;
  }

  private step(step: Step): void {
    const { world, rows, index } = this;
    const start = performance.now();
    const crew = new MeasuringCrew(this.crew, 'phases');
    this.replica.apply(step.tables);
    for (const shard of this.senders) this.ghostList(shard, index).unpack(world, rows, this.mailbox.take(shard));
    this.applyChanges(step);
    this.replica.findLeaders(step.tables, rows.takeStaleHerds(), rows.referenceTo);
    if (world.tick % GARBAGE_PERIOD === 0) rows.collectGarbage();
    const unsorted = sortWindowAt(world.tick, world.totals.rows[0]);
    if (unsorted) rows.sort(crew, ...unsorted);
    this.fillLists(step);

    runPhases(world, crew);

    const [needed, areas] = [rowsForSerialSteps(world), areasForSerialSteps(world)];
    const ghosts = this.releaseGhosts(step.partition);
    const report = reportOfShard(world, rows, stripOfShard(step.partition, index), {
      rows: [...needed, ...step.wanted.map(rows.find)],
      areas,
    });
    const tiles: Patches = {};
    this.reportedTiles.diff(tiles, 'count', world.tiles.count);
    const steering = this.replica.takeSteering(rows.holds);
    const { phaseMs, isCompiled } = crew.measures();
    const workMs = performance.now() - start + this.ghostMs;
    const load = { workMs, phaseMs, isCompiled, ghosts, tableBytes: bytesInUse(world), ghostBytes: this.ghostBytes };
    this.mailbox.send(COORDINATOR, { type: 'report', ...report, steering, tiles, load });
    this.partition = step.partition;
    this.sendGhosts(step.partition);
  }

  /** The coordinator cannot know whose shortcuts counted on a creature that it changed, so all near it are woken here. */
  private applyChanges({ changed, woken, records }: Step): void {
    const { world, rows } = this;
    const { id, x, z } = world.creatures;
    const placeOf = (me: Creature) => `${id[me]} ${x[me]} ${z[me]} ${world.listing.kind[me]}`;
    const before = Array.from(changed.at, (key, place) => {
      const me = rows.find(key);
      const was = rows.holds(me) ? placeOf(me) : null;
      if (was) wakeWatchersOf(world, me);
      if (was) rows.release(me);
      if (me !== NOBODY && changed.columns.id[place] === 0) rows.remove(me);
      return was;
    });
    rows.describe(changed, rows.find);
    rows.describe(woken, rows.find);
    for (const me of woken.at.map(rows.find).filter(rows.holds)) {
      wake(world, me);
      forgetBounds(world, me);
    }
    rows.hold(records);
    rows.blankReleased();
    changed.at.map(rows.find).forEach((me, place) => {
      if (rows.holds(me) && before[place] !== placeOf(me)) resetBoundsAround(world, me);
    });
  }

  private fillLists({ mentioned, missiles, wounds, planned }: Step): void {
    const { world, rows } = this;
    const { totals } = world;
    rows.describe(mentioned, rows.rowOf);
    totals.requests[0] = totals.wounds[0] = totals.missiles[0] = 0;
    appendRows(world, 'missiles', missiles, rows.rowOf);
    appendRows(world, 'wounds', wounds, rows.rowOf);
    world.lists.planned.set(planned);
    totals.planned[0] = planned.length;
  }

  /** Returns how many there were. After a border has moved, some are from where it was. */
  private releaseGhosts(partition: Partition): number {
    const { world, index } = this;
    const strip = stripOfShard(partition, index);
    let count = 0;
    for (const one of [partition, this.partition ?? partition]) {
      for (const side of outsideOf(one.axis, stripOfShard(one, index, 2 * one.halo), strip)) {
        const ghosts = rowsInArea(world, { ...side, kinds: Kind.Any });
        for (const me of ghosts) this.rows.release(me);
        count += ghosts.length;
      }
    }
    return count;
  }

  /** After the report, so that the coordinator can get on meanwhile. */
  private sendGhosts(partition: Partition): void {
    const start = performance.now();
    for (let holder = 0; holder <= partition.borders.length; holder++) {
      const area = ghostArea(partition, this.index, holder);
      if (!area) continue;
      const inArea = rowsInArea(this.world, { ...area, kinds: Kind.Any });
      this.ghostBytes += this.mailbox.send(
        holder,
        this.ghostList(this.index, holder).pack(this.world, this.rows, inArea),
      );
    }
    this.ghostMs = performance.now() - start;
  }

  private answer(message: Message): unknown {
    if (message.type === 'load') return recordsWanted(this.world, this.rows, message.wanted, message.except);
    if (message.type !== 'ask') throw new Error(`A shard cannot answer a ${message.type} message.`);
    return runShardRead(this.world, message.read, message.argument);
  }
}
