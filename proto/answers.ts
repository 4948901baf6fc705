/** What the HTTP routes that the viewer reads answer. Lengths are in feet, and headings in degrees. */

export type Point = [x: number, z: number];

/**
 * On the receipt that ends an activity: the meat that it brought the band, and cost it, in the units of the band message.
 * Each is left out if it is zero. An activity given to several is counted once, on the receipt of whoever did that part.
 */
export interface MeatChange {
  gained?: number;
  paid?: number;
}

export interface Finding {
  what: string;
  /** A figure in `unit`, a creature's id or null, or yes or no. */
  value: number | boolean | null;
  limit?: number;
  unit?: string;
}

export interface Line {
  rule: string;
  holds: boolean;
  findings: Finding[];
}

export interface LadderLine {
  rule: string;
  says: string;
  isReflex: boolean;
  /** `passed` held, but only to lead on to later lines. `unasked` lies below the winner. */
  state: 'failed' | 'passed' | 'won' | 'unasked';
}

export interface Why {
  rule: string;
  action: string;
  brain: string;
  /** The lines of its ladder in order, down to the one that won. */
  lines: Line[];
  /** Each of `lines` in words, and then those below the winner. */
  ladder?: LadderLine[];
  /** What it will go back to when the winning rule lets go. */
  flags: string[];
  target: number | null;
  threat: number | null;
  /** Whom it is attacking, hunting, eating or otherwise dealing with. */
  quarry: number | null;
  /** The points that it still means to pass, ending where it is bound. */
  route: Point[];
  /** Only for a sneaker. */
  detectedBy?: number[];
}

/** A creature as users see it. It is also a line of a trace. */
export interface CreatureReport {
  tick: number;
  name: string | null;
  id: number;
  species: string;
  role: string;
  band: string | null;
  x: number;
  y: number;
  z: number;
  heading: number;
  /** Degrees above level. Only a flier's is ever other than 0. */
  pitch: number;
  alive: boolean;
  health: number;
  fatigue: number;
  action: string;
  rule: string;
  sneak: string;
  target: number | null;
}

type Private = 'fatigue' | 'rule' | 'sneak' | 'target';

/** A player gets `why` and the private fields only for its own. */
export type CreatureAnswer = Omit<CreatureReport, Private> & Partial<Pick<CreatureReport, Private>> & { why?: Why };

export const MAX_SIGHT_FIELDS = 32;

/** Where a creature would see a person standing, as a fan of sectors. */
export interface SightField {
  creature: number;
  x: number;
  z: number;
  /** The heading at which the first sector starts, and the width of each. They run clockwise. */
  start: number;
  width: number;
  /** For each sector, the distances at which sight begins and ends, in turn. */
  sectors: number[][];
}

export interface Clash {
  kind: 'hunt' | 'fight';
  x: number;
  z: number;
  creature: number;
  species: string;
  quarry: number;
  quarrySpecies: string;
  /** From the attacker to its quarry. */
  distance: number;
}

export interface SquareCounts {
  size: number;
  columns: number;
  rows: number;
  /** Row by row. */
  living: number[];
}

/** Means over the last few seconds of ticks. */
export interface TickCosts {
  ticks: number;
  tickMs: number;
  phaseMs: Record<string, number>;
  /** The jobs that each worker took, a tick. */
  workerJobs: number[];
}

export interface NodeReport {
  pid: number;
  host: string;
  /** Null for a spare. */
  shard: number | null;
  /** What its last tick took, and the ghosts that it held. */
  tickMs: number;
  ghosts: number;
}

/** A world that is not sharded has no nodes and no borders. */
export interface ClusterReport {
  nodes: NodeReport[];
  relays: { pid: number; host: string; connections: number }[];
  /** Shard n has the land from border n - 1 up to border n, in feet along `axis`. */
  axis: 'x' | 'z';
  borders: number[];
  /** How many times the shards have been reassigned. */
  regroups: number;
}

export interface Load extends TickCosts {
  tick: number;
  squares: SquareCounts;
  cluster: ClusterReport;
}

/** The ticks that a replay can seek to. */
export interface History {
  first: number;
  last: number;
}

export interface Calendar {
  year: number;
  season: string;
  yearTicks: number;
  /** Without it, the seasons change nothing. */
  ecology: boolean;
  tick: number;
}

/** Each list runs in step with the ledger's `ticks`. All but `population` count from the world's start. */
export interface SpeciesSeries {
  start: number;
  population: number[];
  births: number[];
  arrivals: number[];
  /** By cause. */
  deaths: Record<string, number[]>;
}

export interface Ledger {
  species: string[];
  causes: string[];
  /** Oldest first. The last is the present. */
  ticks: number[];
  series: Record<string, SpeciesSeries>;
}
