import type { CrewOf, Jobs } from '../../engine/jobs/crew.ts';
import { BLOCK_ROWS, listRows, ROWS_PER_RANGE } from '../../engine/jobs/vectors.ts';
import { TICKS_PER_SECOND } from '../../engine/math/units.ts';
import { stripOf, stripsFor } from '../../engine/space/reindex.ts';
import { deepFrozen } from '../../engine/tables/codes.ts';
import { NOBODY } from '../../engine/tables/table.ts';
import type { Settings } from './settings.ts';
import { Life } from './tables/codes.ts';
import type { CREATURE_COLUMNS, Creature } from './tables/creatures.ts';
import type { TableName } from './tables/layout.ts';
import type { World } from './world.ts';

export type Crew = CrewOf<World>;
export type SharedWork = Jobs<World>;

type CreatureColumn = keyof typeof CREATURE_COLUMNS;

/** The lengths that the phases' ranges are made of. They follow from the settings and the species. */
export interface Reach {
  readonly settings: Settings;
  readonly contact: number;
  /** The longest step, the widest body from side to side, and the farthest that a missile goes in a tick. */
  readonly step: number;
  readonly body: number;
  readonly missile: number;
}

/**
 * A parallel step of the tick. It never reads from another creature a column that it writes, which is how rules cross
 * borders without locks. Tests hold each phase to what it declares.
 */
export interface Phase extends SharedWork {
  /** The columns that it reads of other creatures, but for those that only change between ticks. */
  readonly reads: readonly CreatureColumn[];
  /** The columns of state that it writes, and the other tables that hold state which it writes. */
  readonly writes: readonly (CreatureColumn | TableName)[];
  /** How far east, west, north or south those others can be. */
  range(reach: Reach): number;
}

type Declared = Pick<Phase, 'name' | 'reads' | 'writes' | 'range'>;

interface DueRule {
  readonly only: (world: World, me: Creature) => boolean;
  readonly each: (world: World, me: Creature) => void;
  /** The countdown that says which rows are due. See `due.ts`. */
  readonly due: 'moveIn' | 'thinkIn';
  /** What a tick does to the rows of a block that are not due. */
  readonly skipBlock?: (world: World, first: number) => void;
  /** Once a second for every row, on a tick that differs from one herd to the next. */
  readonly onBeat?: (world: World, me: Creature) => void;
}

const listed = new Int32Array(ROWS_PER_RANGE);

function runRange(this: DueRule, world: World, range: number): void {
  const from = world.ranges.from[range];
  const to = world.ranges.to[range];
  const count = listRows(world.creatures[this.due], 0, from, to, listed);
  if (this.skipBlock !== undefined)
    for (let first = from; first < to; first += BLOCK_ROWS) this.skipBlock(world, first);
  for (let place = 0; place < count; place++) if (this.only(world, listed[place])) this.each(world, listed[place]);
  if (this.onBeat === undefined) return;
  const onBeat = listRows(world.creatures.beat, world.tick % TICKS_PER_SECOND, from, to, listed);
  for (let place = 0; place < onBeat; place++) this.onBeat(world, listed[place]);
}

/** A phase over the creatures that are due. */
export function defineRowPhase(phase: Declared & DueRule): Phase {
  return deepFrozen({ ...phase, isCompiled: true, count: (world) => world.totals.ranges[0], run: runRange });
}

interface ListRule {
  readonly perJob: number;
  length(world: World): number;
  /** NOBODY for a place that is to be passed over. */
  at(world: World, place: number): Creature;
  each(world: World, me: Creature): void;
}

function runPart(this: ListRule, world: World, job: number): void {
  const end = Math.min(this.length(world), (job + 1) * this.perJob);
  for (let place = job * this.perJob; place < end; place++) {
    const me = this.at(world, place);
    if (me !== NOBODY && world.creatures.life[me] === Life.Alive) this.each(world, me);
  }
}

/** A phase over the living creatures of a list. */
export function defineListPhase(phase: Declared & ListRule & { isCompiled?: boolean }): Phase {
  const count = (world: World) => Math.ceil(phase.length(world) / phase.perJob);
  return deepFrozen({ isCompiled: true, ...phase, count, run: runPart });
}

interface PlaceRule {
  length(world: World): number;
  /** The creature that an item of the list happens to. */
  subjectOf(world: World, item: number): Creature;
  /** Gets every item that happens in one strip of the world, and so all the rivals for each subject. */
  apply(world: World, items: number[]): void;
}

function runStrip(this: PlaceRule, world: World, strip: number): void {
  const length = this.length(world);
  const items: number[] = [];
  for (let item = 0; item < length; item++)
    if (stripOf(world, world.listing.cell[this.subjectOf(world, item)], stripsFor(length)) === strip) items.push(item);
  this.apply(world, items);
}

/** A phase over what creatures do to each other, cut by the place where it happens. */
export function definePlacePhase(phase: Declared & PlaceRule): Phase {
  return deepFrozen({ ...phase, isCompiled: false, count: (world) => stripsFor(phase.length(world)), run: runStrip });
}
