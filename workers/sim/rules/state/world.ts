import type { Table } from '../../engine/tables/table.ts';
import type { Rect } from '../../engine/terrain/rect.ts';
import type { Terrain } from '../../engine/terrain/terrain.ts';
import type { BandRules } from './band-rules.ts';
import type { BrainPlan } from './brain-plans.ts';
import type { WorldEvent } from './events.ts';
import type { WorldPlan } from './plan.ts';
import type { Rulebook } from './rulebook.ts';
import type { Settings } from './settings.ts';
import { QUEST_SLOTS, SIGN_SLOTS } from './tables/band-life-tables.ts';
import type { Creature } from './tables/creatures.ts';
import type { TABLES, TableName } from './tables/layout.ts';
import { LEDGER_ROWS_PER_SPECIES, WAYS_OF_LIFE } from './tables/life-tables.ts';
import { DEFERRED_SLOTS, MAX_NAME_LENGTH, WAYPOINTS } from './tables/side-tables.ts';

export type Tables = { readonly [Name in TableName]: Table<(typeof TABLES)[Name]> };

/** The only ways in which admitting an input finds creatures. It reads no row that these do not give it. */
export interface Directory {
  /** The living creatures on a band's side, in id order. */
  sideOf(band: number): Creature[];
  /** NOBODY if there is none with that id or name. */
  rowOf(address: number | string): Creature;
  /** Those at any distance who have a creature in mind, or go with it, in id order. */
  referrersOf(me: Creature): Creature[];
  /** The creatures and carcasses in the square around a point. */
  around(x: number, z: number, range: number, kinds?: number): Creature[];
  /** Those of the given kinds in a rectangle, edges included. */
  within(rect: Rect, kinds: number): Creature[];
  /** The living avatars, by id. They are among those that hold orders. */
  avatars(): Map<number, Creature>;
}

/** The creatures of some kinds in a rectangle. */
export interface Area extends Rect {
  kinds: number;
}

/**
 * The shards of a world, as its coordinator sees them. The coordinator runs the serial steps and answers questions, and
 * most of its rows are `Life.Absent` until it loads them. What it loads stays until the phases next run.
 */
export interface Shards {
  runPhases(): void;
  /** They may then be changed. */
  loadRows(rows: Iterable<Creature>): void;
  /** Whoever changes one of these must wake it. */
  loadAreas(areas: Area[]): void;
  loadReferrers(me: Creature): void;
  /** Enough for `publishHerds`. */
  loadLeaders(): void;
  loadAll(purpose: 'to read' | 'to change'): void;
  /** Has each shard run a read over the creatures that it owns. */
  ask(read: string, argument: unknown): unknown[];
}

/** One thread's view of a world. */
export interface World extends Tables {
  /** These three follow the world's own brains: see `loadBrains`. */
  rulebook: Rulebook;
  brainPlans: readonly BrainPlan[];
  /** Each is a `NumberedBrain`, a type that needs this one. */
  dataBrains: readonly object[];
  readonly directory: Directory;
  readonly plan: WorldPlan;
  readonly terrain: Terrain;
  /** These two start as the plan's, and the names as the scenario's. `followEdits` keeps them up to date. */
  readonly settings: Settings;
  readonly bandRules: BandRules;
  /** Which editions this thread has read. */
  readonly editions: { rules: number; names: number };
  /** Without shortcuts, every rule runs for every creature on every tick. The history is the same. */
  readonly takesShortcuts: boolean;
  readonly seedHash: number;
  readonly cellsEast: number;
  readonly cellsSouth: number;
  readonly tilesEast: number;
  readonly tilesSouth: number;
  readonly idByName: Map<string, number>;
  readonly nameById: Map<number, string>;
  /** What this thread's last search found. */
  readonly found: Int32Array;
  /** The tick being worked out, or last finished: this thread's copy of `totals.tick`. */
  tick: number;
  /** Where serial steps report what happens. Null when nobody is listening. */
  events: WorldEvent[] | null;
  /** Null unless this is the coordinator of a sharded world. */
  shards: Shards | null;
}

/** The side tables, and how many rows of each are in use.  */
export function sideTablesOf({ goals, totals, relations, pastures, zones, firstWalls }: World): [TableName, number][] {
  return [
    ['totals', 1],
    ['herds', totals.herds[0]],
    ['bands', totals.bands[0]],
    ['bandNames', totals.bands[0] * MAX_NAME_LENGTH],
    ['orders', totals.orders[0]],
    ['deferred', totals.orders[0] * DEFERRED_SLOTS],
    ['routes', totals.routes[0]],
    ['waypoints', totals.routes[0] * WAYPOINTS],
    ['missiles', totals.missiles[0]],
    ['requests', totals.requests[0]],
    ['census', totals.census[0]],
    ['shelters', totals.shelters[0]],
    ['signs', totals.bands[0] * SIGN_SLOTS],
    ['quests', totals.bands[0] * QUEST_SLOTS],
    ['hoards', totals.hoards[0]],
    ['addedWalls', totals.addedWalls[0]],
    ['firstWalls', totals.wallsEdition[0] === 0 ? 0 : firstWalls.isRemoved.length],
    ['species', totals.species[0]],
    ['relations', relations.eats.length],
    ['speciesText', totals.speciesText[0]],
    ['settingsText', totals.settingsText[0]],
    ['namesText', totals.namesText[0]],
    ['nicknamesText', totals.nicknamesText[0]],
    ['brainText', totals.brainText[0]],
    ['pastures', pastures.eaten.length],
    ['ledger', totals.species[0] * LEDGER_ROWS_PER_SPECIES],
    ['samples', totals.samples[0]],
    ['people', WAYS_OF_LIFE.length],
    ['zones', zones.hasFired.length],
    ['goals', Math.min(goals.status.length, totals.bands[0])],
    ['occupants', totals.occupants[0]],
  ];
}
