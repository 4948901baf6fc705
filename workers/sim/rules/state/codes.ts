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
  Land,
  Fly,
  Sidestep,
  Follow,
  Approach,
  Demand,
  Track,
  Leave,
  Butcher,
  Shelter,
  Climb,
  Talk,
  Subdue,
  Capture,
  Feed,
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
  'land',
  'fly',
  'sidestep',
  'follow',
  'approach',
  'demand',
  'track',
  'leave',
  'butcher',
  'shelter',
  'climb',
  'talk',
  'subdue',
  'capture',
  'feed',
] as const;

/** The line of a ladder that won. The seven reflexes come first, in order of priority. */
export const enum Rule {
  None,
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
  Leaving,
  Hungry,
  Leash,
  Defend,
  TalkedTo,
  Heel,
  HomeNear,
  Home,
  Paid,
  Demand,
  Quarry,
  Subdued,
  Captured,
  Activity,
  Camp,
}

export const RULE_NAMES = [
  'none',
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
  'leaving',
  'hungry',
  'leash',
  'defend',
  'talked-to',
  'heel',
  'home-near',
  'home',
  'paid',
  'demand',
  'quarry',
  'subdued',
  'captured',
  'activity',
  'camp',
] as const;

export const enum Role {
  Wild,
  Member,
  Guard,
  Companion,
  Warrior,
  Pet,
  Neutral,
  Hostile,
  Thief,
  Tracker,
  Subdued,
  Captured,
}

export const ROLE_NAMES = [
  'wild',
  'member',
  'guard',
  'companion',
  'warrior',
  'pet',
  'neutral',
  'hostile',
  'thief',
  'tracker',
  'subdued',
  'captured',
] as const;

export const enum Brain {
  Predator,
  StandsItsGround,
  KeepsItsDistance,
  /** People: the role alone picks the brain. */
  ByRole,
  Guard,
  BandMember,
  Still,
  Ally,
  Neutral,
  Hostile,
  Thief,
  Tracker,
  Subdued,
  Captured,
}

/** The brains that a species can have when wild. */
export const SPECIES_BRAIN_NAMES = ['predator', 'stands-its-ground', 'keeps-its-distance', 'by-role'] as const;

export const BRAIN_NAMES = [
  'predator',
  'stands-its-ground',
  'keeps-its-distance',
  'by-role',
  'guard',
  'band-member',
  'still',
  'ally',
  'neutral',
  'hostile',
  'thief',
  'tracker',
  'subdued',
  'captured',
] as const;

export const enum Gait {
  Stand,
  Walk,
  Run,
  Sprint,
  Sneak,
  /** At `matchedPace`. */
  Matched,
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
  Flies = 1 << 10,
  Diving = 1 << 11,
  /** It has some creature in mind, which must be checked every tick. */
  Holds = 1 << 12,
  Surprised = 1 << 13,
  UnderFire = 1 << 14,
  SeesShooter = 1 << 15,
  Retaliating = 1 << 16,
  Leaving = 1 << 17,
  HasHome = 1 << 18,
  /** A thief that has been given goods. */
  Paid = 1 << 19,
  /** The only way round leads back from where it is going. */
  Balked = 1 << 20,
  /** Stalled, penned in or wedged, and so willing to brush past its friends. */
  Squeezing = 1 << 21,
  Young = 1 << 22,
}

/** What became of this tick's step. */
export const enum Step {
  /** Nothing can be in its way, or it stands. */
  Free,
  /** Another body is near enough to need a closer look. */
  Close,
  /** Pushed out of an overlap. */
  Eased,
  /** A flier has come down. */
  Landed,
  /** Stopped by its own quarry, or giving way to a friend: no accident. */
  Halted,
  Bumped,
}

/** Bits, since a person carries several. Hands also stands for an animal's teeth, hooves or talons. */
export const enum Weapon {
  Hands = 0,
  Club = 1,
  Spear = 2,
  Rock = 4,
}

export const WEAPON_NAMES = ['club', 'spear', 'rock'] as const;

export const enum Posture {
  OnFoot,
  Airborne,
  UpTree,
}

export const enum Sneak {
  Off,
  Hidden,
  Noticed,
  Exposed,
}

export const SNEAK_NAMES = ['off', 'hidden', 'noticed', 'exposed'] as const;
