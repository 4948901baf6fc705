/** The vocabulary of the rules. The numbers are stored and sent, so a new word goes at the end of its list. */

export const enum Life {
  /** An empty row. */
  Gone,
  Alive,
  Carcass,
}

export const enum Action {
  Stand,
  Wander,
  Flock,
  Migrate,
  Rest,
  Recover,
  Flee,
  Attack,
  Hunt,
  Eat,
  Roam,
  Return,
  Goto,
  Dead,
}

export const ACTION_NAMES = [
  'stand',
  'wander',
  'flock',
  'migrate',
  'rest',
  'recover',
  'flee',
  'attack',
  'hunt',
  'eat',
  'roam',
  'return',
  'goto',
  'dead',
] as const;

/** The line of a ladder that won. The seven reflexes come first, in order of priority. */
export const enum Rule {
  Surprised,
  Exhausted,
  Cornered,
  Recovering,
  UnderFire,
  HalfDead,
  CloseThreat,
  Graze,
  Tired,
  Carcass,
  Prey,
  Hunting,
  Target,
  Post,
  Threat,
  Order,
  Idle,
  Still,
  Dead,
}

export const RULE_NAMES = [
  'surprised',
  'exhausted',
  'cornered',
  'recovering',
  'under-fire',
  'half-dead',
  'close-threat',
  'graze',
  'tired',
  'carcass',
  'prey',
  'hunting',
  'target',
  'post',
  'threat',
  'order',
  'idle',
  'still',
  'dead',
] as const;

export const enum Role {
  Wild,
  Member,
  Guard,
}

export const ROLE_NAMES = ['wild', 'member', 'guard'] as const;

export const enum Brain {
  Predator,
  StandsItsGround,
  KeepsItsDistance,
  /** People: the role alone picks the brain. */
  ByRole,
  Guard,
  BandMember,
  Still,
}

/** The brains that a species can have when wild. */
export const SPECIES_BRAIN_NAMES = ['predator', 'stands-its-ground', 'keeps-its-distance', 'by-role'] as const;

export const enum Gait {
  Stand,
  Walk,
  Run,
  Sprint,
}

/** Independent of each other: an interruption clears none, so what was interrupted wins again afterwards. */
export const enum Flag {
  /** Exhausted, and resting until it has its breath back. */
  Resting = 1 << 0,
  Hunting = 1 << 1,
  Recovering = 1 << 2,
  Avoiding = 1 << 3,
  /** Which way it last went round something, so that it keeps to that side. */
  VeersLeft = 1 << 4,
  /** No longer fresh: it cannot sprint or hunt. */
  Winded = 1 << 5,
  /** Resting early, for want of anything urgent. */
  Tired = 1 << 6,
  /** Winded in a chase: it will not hunt again until it has rested. */
  GaveUp = 1 << 7,
  /** It may overlap another body, so it checks even while it stands. */
  Crowded = 1 << 8,
  Falling = 1 << 9,
}

/** What became of this tick's step. */
export const enum Step {
  /** Nothing can be in its way, or it stands. */
  Free,
  /** Another body is near enough to need a closer look. */
  Close,
  /** Pushed out of an overlap. */
  Eased,
  /** Stopped by its own quarry, which is no accident. */
  Halted,
  Bumped,
}

export const enum Task {
  None,
  Goto,
}

export const enum OrderStatus {
  None,
  Active,
  Suspended,
  /** Done or failed: nothing more is reported. */
  Ended,
}

export const enum RouteStatus {
  Idle,
  /** The straight way is open. */
  Straight,
  /** Waiting for the planner. */
  Wanted,
  Following,
  /** Following the first waypoints of a route that has too many to store. */
  Partial,
  // From here on there is no way, for the reasons in ROUTE_FAILURES.
  Unreachable,
  TooFar,
  Blocked,
}

export const ROUTE_FAILURES = ['unreachable', 'too-far', 'blocked'] as const;

export const SNEAK_NAMES = ['off', 'hidden', 'noticed', 'exposed'] as const;
