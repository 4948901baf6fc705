import { codesOf } from '../../../engine/tables/codes.ts';

/**
 * The codes that columns hold. A list of names is stored by name, so its order is free but for its first, which is what
 * a new row holds. An enum is stored by the numbers that it gives.
 */

/** What a creature can be seen to do, and the words for it. An activity may add its own. */
export const ACTION_WORDS = {
  stand: 'standing',
  wander: 'wandering',
  flock: 'keeping together',
  migrate: 'migrating',
  rest: 'resting',
  recover: 'finding a way',
  flee: 'fleeing',
  attack: 'attacking',
  hunt: 'hunting',
  eat: 'eating',
  roam: 'prowling',
  return: 'returning',
  goto: 'on the way',
  dead: 'dead',
  land: 'landing',
  fly: 'flying',
  sidestep: 'stepping aside',
  follow: 'following',
  approach: 'approaching',
  demand: 'demanding meat',
  track: 'tracking',
  leave: 'leaving',
  butcher: 'butchering',
  shelter: 'sheltering',
  climb: 'climbing',
  talk: 'talking',
  subdue: 'subduing',
  'make-way': 'making way',
  gather: 'gathering',
};
export const Action = codesOf(Object.keys(ACTION_WORDS) as (keyof typeof ACTION_WORDS)[]);
export type Action = number;

/** The rules that code outside their own line refers to. Brains name the rest. */
export const SHARED_RULES = [
  'none',
  'dead',
  'under-fire',
  'half-dead',
  'close-threat',
  'order',
  'activity',
  'leash',
  'home',
  'target',
  'tired',
  'graze',
  'sent-to-a-band',
] as const;
export const Rule = codesOf(SHARED_RULES);
export type Rule = number;

export const enum Life {
  /** An empty row. */
  Gone = 0,
  Alive = 1,
  Carcass = 2,
  /** In a sharded world: it is held elsewhere, and only its world-wide columns are known here. */
  Absent = 3,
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
  'avatar',
] as const;
export const Role = codesOf(ROLE_NAMES);
export type Role = number;
export type RoleName = (typeof ROLE_NAMES)[number];

export const ANIMAL_ROLES: RoleName[] = ['wild', 'guard', 'pet', 'subdued', 'captured', 'avatar'];
export const PEOPLE_ROLES: RoleName[] = [
  'member',
  'companion',
  'warrior',
  'neutral',
  'hostile',
  'thief',
  'guard',
  'tracker',
  'avatar',
];

export const enum Gait {
  Stand = 0,
  Walk = 1,
  Run = 2,
  Sprint = 3,
  Sneak = 4,
  /** At `matchedPace`. */
  Matched = 5,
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
  /** It has more in mind than a target that can neither sneak nor jump. */
  Engaged = 1 << 23,
  /** What it last gave up on was out of its reach, and not just too quick for it. */
  FoundNoWay = 1 << 24,
  /** It has given up twice running, and so ignores all of that sort for a while. */
  IgnoresAll = 1 << 25,
  /** Its herd has raised the alarm near it. */
  Alarmed = 1 << 26,
  /** An encounter has sent its herd to a band, which comes before its brain. */
  Sent = 1 << 27,
  /** It is in no band, and a game has given it an order, which comes before its brain. */
  Ordered = 1 << 30,
}

/** What became of this tick's step. */
export const enum Step {
  /** Nothing is in its way, or it stands. */
  Free,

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
  /** The game's own damage. Nobody carries it. */
  Strike = 8,
}

export const WEAPON_NAMES = ['club', 'spear', 'rock'] as const;

export const enum Posture {
  OnFoot = 0,
  Airborne = 1,
  UpTree = 2,
}

export const enum Sneak {
  Off = 0,
  Hidden = 1,
  Noticed = 2,
  Exposed = 3,
}

export const SNEAK_NAMES = ['off', 'hidden', 'noticed', 'exposed'] as const;

export function isFighting(action: Action): boolean {
  return action === Action.Attack || action === Action.Hunt || action === Action.Sidestep || action === Action.Subdue;
}

export function isHeld(life: Life): boolean {
  return life === Life.Alive || life === Life.Carcass;
}
