/** What the server says in JSON. Lengths are in feet, headings in degrees, and health and fatigue from 0 to 1. */

import type { MeatChange } from './answers.ts';
import type { BandDeed, BandLife } from './band-life.ts';
import type { ChronicleEntry } from './chronicle.ts';
import type { GoalReport, StepOutcome } from './goals.ts';

export const PROTOCOL = 1;

/** x0, z0, x1, z1, edges included. */
export type Rect = [number, number, number, number];

/** Its top follows the ground, `height` above it. */
export interface WallShape {
  id: number;
  rect: Rect;
  height: number;
}

export interface SpeciesSummary {
  name: string;
  radius: number;
  flies: boolean;
  person: boolean;
  predator: boolean;
  /** It runs from people, and so is safe to hunt. */
  flees?: boolean;
  look: { figure: string; color: string };
}

export interface Limits {
  messageBytes: number;
  messagesPerSecond: number;
  /** A view that holds more gets an overview. */
  creaturesInView: number;
  /** The most cells along a side of an overview. */
  overviewCells: number;
  /** The most ticks in one step. */
  stepTicks: number;
  /** The most orders that a band may have waiting for a tick. */
  waitingOrders: number;
  /** How many of a band's order ids are remembered. */
  rememberedOrders: number;
  /** How many receipts, and how many events, are kept for `since`. */
  backlog: number;
}

export type AccessRole = 'admin' | 'game' | 'player' | 'spectator' | 'join';

export interface Pace {
  lockstep: boolean;
  paused: boolean;
  /** A multiple of `tickRate`. */
  speed: number;
  /** Why it is paused, if no admin asked for that. */
  reason?: 'disk-full' | 'end-of-history';
}

/** What the codes in binary snapshots stand for. */
export interface NameTables {
  species: SpeciesSummary[];
  actions: string[];
  roles: string[];
  sneaks: string[];
  /** A band that has been removed keeps its place, with an empty name. */
  bands: string[];
}

/** An order or activity, as a menu shows it. */
export interface OrderSummary {
  do: string;
  activity?: string;
  says: string;
  key?: string;
  /** What must be picked first. With `creature-or-closest`, the server can pick. */
  needs?: 'point' | 'member' | 'creature' | 'creature-or-closest';
  /** It cannot wait for the signal. */
  atOnce: boolean;
  /** In meat. */
  price?: number;
  /** Whom it can be about, such as "a carcass". */
  wants?: string;
  /** It starts a fight. */
  fights?: boolean;
}

/**
 * Sentences for a player, with blanks such as `{who}`. Each entry lists wordings, of which the first whose blanks can all
 * be filled is used. `other` stands for whatever is not listed.
 */
export interface ReceiptWords {
  /** By code. */
  rejected: Record<string, string[]>;
  failed: Record<string, string[]>;
  /** By the name of the order or activity. `other` is for activities only. */
  done: Record<string, string[]>;
}

/** What a throwaway world's scenario is there to show. */
export interface Intro {
  says: string;
  /** Where to look, and whom to keep in view. Neither is told under fog. */
  view?: Rect;
  follow?: number;
}

export interface CoverSummary {
  name: string;
  /** As 0xRRGGBB. */
  color: number;
  conceals: boolean;
}

export interface Welcome extends NameTables, Pace {
  type: 'welcome';
  protocol: number;
  tick: number;
  tickRate: number;
  /** Snapshots a second. */
  sendRate: number;
  size: [number, number];
  role: AccessRole;
  /** Whether it is shown only what its band can see. */
  fog: boolean;
  /** The latest `seq` so far. */
  seq: number;
  /** The band that this connection commands. */
  band: string | null;
  lead: number | null;
  party: { id: number; name: string | null }[];
  /** Somewhere worth looking first. */
  focus: Rect;
  limits: Limits;
  /** How far orders carry from the lead, and how far off a creature in the open is seen. */
  ranges: { party: number; sight: number };
  /** Whether this is the past, played by `steppe replay`. */
  replay: boolean;
  /** Words for each of `actions`, such as "tying up". */
  actionWords?: string[];
  orders?: OrderSummary[];
  covers?: CoverSummary[];
  /** The orders that suit a creature, by its role or `carcass`. The first is the usual one. */
  quickOrders?: Record<string, string[]>;
  /** Only for one who commands a band. */
  receiptWords?: ReceiptWords;
  /** Whether bands may fight each other. */
  pvp?: boolean;
  intro?: Intro;
  /** Not told under fog. */
  zones?: { name: string; rect: Rect }[];
  /** How many times a wall has come or gone. */
  wallsEdition?: number;
}

export interface SnapshotCreature {
  id: number;
  name?: string;
  species: string;
  role: string;
  band: string | null;
  x: number;
  y: number;
  z: number;
  /** Height above the ground. */
  lift: number;
  heading: number;
  action: string;
  alive: boolean;
  health: number;
  /** Only for band creatures and avatars, and under fog only for the band's own. */
  sneak?: string;
  fatigue?: number;
  /** These three are in every JSON snapshot, and in binary frames with details. East and south, in feet a tick. */
  velocity?: [number, number];
  /** Only for a carcass. */
  meat?: number;
  /** Told as `sneak` is: the id of what threatens it, or null. Under fog, only a threat that is in sight. */
  threat?: number | null;
}

export interface JsonSnapshot {
  type: 'snapshot';
  tick: number;
  creatures: SnapshotCreature[];
}

export interface Missile {
  weapon: string;
  x: number;
  z: number;
  lift: number;
  /** East and south, in feet a tick. */
  velocity: [number, number];
}

/** Comes just before the snapshot of its tick, unless none is in the view. */
export interface MissilesMessage {
  type: 'missiles';
  tick: number;
  missiles: Missile[];
}

/** Counts of the living on a grid, in place of a snapshot. The four lists run in step, and skip empty cells. */
export interface Overview {
  type: 'overview';
  tick: number;
  /** The grid's north-west corner. */
  origin: [number, number];
  cellSize: number;
  columns: number;
  rows: number;
  /** row * columns + column, ascending. */
  cells: number[];
  grazers: number[];
  predators: number[];
  people: number[];
}

export interface Receipt extends MeatChange {
  type: 'receipt';
  id: string;
  status: 'accepted' | 'rejected' | 'suspended' | 'resumed' | 'done' | 'failed' | 'replaced';
  tick: number;
  seq: number;
  /** Whom an accepted order reached. */
  creatures?: number[];
  /** Whom a later status is about. */
  creature?: number;
  code?: string;
  message?: string;
  /** The order had been sent before, and this is its first receipt again. */
  duplicate?: true;
}

export interface StandingOrder {
  /** Null for an order from the scenario. */
  id: string | null;
  do: string;
  activity?: string;
  at?: [number, number];
  target?: number;
  sign?: string;
  status: 'active' | 'suspended' | 'done' | 'waiting-for-signal';
}

export interface BandMessage extends Pick<Welcome, 'tick' | 'lead' | 'party'>, BandLife {
  type: 'band';
  band: string;
  meat: number;
  camping: boolean;
  /** The thief who waits for an answer, and the tick at which it gives up waiting. */
  demand: { thief: number; until: number } | null;
  /** The tick at which a band that is wiped out starts again. */
  startsAgainAt?: number;
  /** If the scenario has one. */
  goal?: GoalReport;
  creatures: {
    creature: number;
    name: string | null;
    /** The name that players know it by. Only the order `name` changes it. */
    displayName?: string;
    /** The tick at which a hired warrior's time ends. */
    leavesAt?: number;
    species: string;
    /** In steps of 0.05, so that the message is seldom sent again. */
    health: number;
    fatigue: number;
    sneak: string;
    carries: string[];
    role: string;
    inParty: boolean;
    weapon: string;
    designated: number | null;
    /** Its task, if any, and then those that wait for the signal. */
    orders: StandingOrder[];
  }[];
}

interface Happening {
  tick: number;
  creature: number;
  x: number;
  z: number;
}

interface Deed extends Happening {
  /** Null when nobody did it, or nobody that the band can see. */
  by: number | null;
}

export type IncidentReport =
  | (Deed & { kind: 'hit'; weapon: string; damage: number })
  | (Deed & { kind: 'died'; species: string; cause: string })
  | (Deed & { kind: 'birth'; species: string })
  | (Deed & { kind: 'demanded' | 'tamed'; band: string })
  | (Deed & { kind: 'spotted'; band: string | null })
  | (Happening & { kind: 'entered' | 'left'; zone: string })
  | (Happening & { kind: 'trigger-failed'; zone: string; message: string })
  | (Happening & { kind: 'band'; band: string; status: string })
  | (Happening & BandDeed)
  | (Happening & { kind: 'role'; role: string });

export type EventMessage = IncidentReport & { type: 'event'; seq: number };

export interface ErrorMessage {
  type: 'error';
  code: string;
  message: string;
  /** The order that it is about, if any. */
  id?: string;
  /** The type of the message that it answers, if that could be told. */
  about?: string;
}

/** What a returning band missed, after the tick `since`. */
export interface Away {
  type: 'away';
  since: number;
  entries: ChronicleEntry[];
}

/** The end of a step. It has an outcome if the world has a goal and the connection commands a band. */
export interface Stepped extends Partial<StepOutcome> {
  type: 'stepped';
  tick: number;
  /** The bands that the step timed out on, if any. */
  without?: string[];
}

export type ServerMessage =
  | Welcome
  | JsonSnapshot
  | MissilesMessage
  | Overview
  | Receipt
  | EventMessage
  | ErrorMessage
  | BandMessage
  | { type: 'bands'; bands: string[] }
  | { type: 'species'; species: SpeciesSummary[] }
  | { type: 'walls'; edition: number; added: WallShape[]; removed: WallShape[] }
  | ({ type: 'settings' } & Pick<Welcome, 'ranges' | 'pvp' | 'orders'>)
  | Away
  | { type: 'announcement'; tick: number; text: string }
  | { type: 'caught-up'; seq: number; lost: boolean }
  | Stepped
  | (Pace & { type: 'pace'; tick: number });
