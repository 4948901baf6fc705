import { cache, NEVER, NONE, named, slot, state } from '../../../engine/tables/table.ts';

/** A row of the creature table. Rows move, so only an id names a creature for longer than a tick. */
export type Creature = number;

/** Grouped by who writes them. Lengths are in 1/256 ft, times in ticks, hit points and meat in hundredths. */
export const CREATURE_COLUMNS = {
  // Set when it enters the world, or by a serial step.
  id: state('f64'),
  /** Stands for the id in random rolls and in the world's hash. */
  idHash: state('i32'),
  /** The tick of each second on which it does its slow bookkeeping. A herd's members share one. */
  beat: state('u8'),
  life: state('u8'),
  species: state('u8'),
  bornAt: state('i32'),
  /** 0 for one that was not born in the world. */
  generation: state('u16'),
  /** Its parent's `idHash`, or 0. */
  parent: state('i32'),
  role: named('role'),
  brain: named('brain'),
  band: state('i16', NONE),
  herd: slot(NONE),
  /** The herd's living members form a list in id order, which starts at the leader. */
  nextInHerd: state('row'),
  /** Its entry in the orders table, if it can take orders. */
  orders: slot(NONE),
  /** Its entry in the routes table. A wild animal has one only while it is finding a way round something. */
  route: slot(NONE),
  /** Whom an ally or a captive goes with. */
  owner: state('row'),
  /** The owner's role, which says whose side a pet that is in no band takes. */
  ownerRole: named('role'),
  /** When its role runs out, or 0. */
  roleUntil: state('i32'),
  /** The band that a thief waits on. */
  demandedOf: state('i16', NONE),
  /** How many meals a captive has been fed. */
  tameness: state('u8'),
  talkUntil: state('i32', NEVER),
  weapons: state('u8'),
  /** A guard's post, or a home. */
  homeX: state('i32'),
  homeZ: state('i32'),
  /** What is left to eat on a carcass. */
  meat: state('i32'),
  /** How a carcass died, and the species that killed it, or NONE. */
  diedOf: named('cause'),
  killerSpecies: state('i16', NONE),
  hurtAt: state('i32', NEVER),
  hurtBy: state('row'),
  surprisedAt: state('i32', NEVER),
  shotAt: state('i32', NEVER),
  shooter: state('row'),
  /** The way that it runs from a shooter that it cannot see. */
  boltHeading: state('u16'),

  // The body.
  x: state('i32'),
  z: state('i32'),
  /** Height of its feet above the ground. */
  lift: state('i32'),
  posture: state('u8'),
  /** How far it rose in the last tick. */
  climb: state('i16'),
  heading: state('u16'),
  /** Length of its last step. */
  pace: state('u16'),
  hitPoints: state('i32'),
  fatigue: state('i32'),
  /** Ticks' worth of hunger since it was last full. */
  hunger: state('i32'),
  flags: state('i32'),
  /** The last three times that it was blocked while fleeing, newest first. */
  blockedAt: state('i32', NEVER),
  blockedBefore: state('i32', NEVER),
  blockedFirst: state('i32', NEVER),
  recoverHeading: state('u16'),
  /** Ticks of going still to be counted before it has recovered. */
  recoverLeft: state('u16'),
  overlappedAt: state('i32'),
  /** When the strike that it is winding up lands, and on whom. */
  strikeAt: state('i32', NEVER),
  striking: state('row'),

  // What it has seen.
  lookAt: state('i32'),
  target: state('row'),
  threat: state('row'),
  threatSeenAt: state('i32', NEVER),
  meal: state('row'),
  /** For a band's side, the closest hostile person in sight; for a tracker, the closest quarry in range. */
  enemy: state('row'),
  sneak: state('u8'),
  /** When it was last after something, and for how many ticks it has not gained on that. */
  pursuedAt: state('i32', NEVER),
  futileFor: state('u16'),
  /** The `idHash` of what it last gave up on. It ignores that until then, unless it comes within that range. */
  ignored: state('i32'),
  ignoreUntil: state('i32', NEVER),
  ignoreRange: state('i32'),
  /** Until when it makes way for a friend, the way that the friend is going, and the way that it goes itself. */
  makeWayUntil: state('i32', NEVER),
  passerHeading: state('u16'),
  makeWayHeading: state('u16'),

  // What it has decided.
  action: named('action'),
  rule: named('rule'),
  aim: state('u16'),
  gait: state('u8'),
  /** How far it means to go along `aim`, so that it neither overshoots nor avoids what lies beyond. */
  span: state('u16'),
  matchedPace: state('u16'),
  weapon: state('u8'),
  /** Whom it is attacking, hunting, eating or otherwise dealing with. */
  quarry: state('row'),
  /** The earliest end of its flight, and the rule that it flees by. */
  fleeUntil: state('i32', NEVER),
  fleeRule: named('rule'),
  /** In a brain from a plan, each from 1: the line that acted last, and the line whose points it is visiting. */
  line: state('u8'),
  pointLine: state('u8'),
  nextPoint: state('u8'),
  grazePhase: named('action'),
  /** When a spell of grazing ends, or a follower's wait. */
  grazeUntil: state('i32'),
  /** A villager that has met danger stays at home until then. */
  stayHomeUntil: state('i32'),
  /** Where it wanders to; when flocking, its place relative to the leader; after a goto, where it came to rest. */
  goalX: state('i32'),
  goalZ: state('i32'),

  // Passed from one phase of a move to the next.
  stepX: cache('i16'),
  stepZ: cache('i16'),
  nextHeading: cache('u16'),
  nextLift: cache('i32'),
  step: cache('u8'),
  /** What a tick of coasting adds to its fatigue. */
  effort: cache('i16'),
  /** 1 if somebody near it goes faster than a walk in this tick. */
  nearFastMover: cache('u8'),

  // Ticks until it is next due.
  moveIn: cache('u8'),
  thinkIn: cache('u8'),

  // Safe bounds: how far it can go before another body, or the ground, could be in its way. Zero is always safe.
  bodyRoom: cache('i16'),
  groundRoom: cache('i16'),
  firmBeyond: cache('i16'),
};

export const NEIGHBOURS = 4;

export const NEIGHBOUR_COLUMNS = {
  /** For each creature, the NEIGHBOURS bodies that were nearest when it last searched. */
  rows: cache('i32'),
};

/** What a creature has in mind, all of which a change of role or death puts out of it. */
export const IN_MIND = [
  'target',
  'threat',
  'meal',
  'enemy',
  'shooter',
  'hurtBy',
  'quarry',
  'striking',
  'owner',
] as const;

/** What is known of every creature, however far off. No phase writes these. */
export const WORLD_WIDE_COLUMNS = ['id', 'idHash', 'beat', 'species', 'band', 'herd', 'orders', 'route'] as const;
