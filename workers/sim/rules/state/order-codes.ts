/** The vocabulary of orders and routes. The numbers are stored, so they must keep their meanings. */

export const ORDER_NAMES = [
  'goto',
  'wait',
  'follow',
  'attack',
  'stealth-attack',
  'run-away',
  'keep-distance',
  'act',
  'stealth',
  'no-stealth',
  'hand-weapon',
  'missile-weapon',
  'designate',
  'as-you-were',
  'signal',
  'lead',
] as const;

export const enum Task {
  None,
  Goto,
  Follow,
  Attack,
  StealthAttack,
  RunAway,
  KeepDistance,
  // From here on they are activities.
  Butcher,
  Shelter,
  Climb,
  Talk,
  Hire,
  Recruit,
  Subdue,
  Capture,
  Feed,
}

const LASTING_ACTIVITIES = [
  'butcher',
  'shelter',
  'climb',
  'talk',
  'hire',
  'recruit',
  'subdue',
  'capture',
  'feed',
] as const;

/** The last three take no time, and so are not tasks. */
export const ACTIVITY_NAMES = [...LASTING_ACTIVITIES, 'stake', 'give', 'refuse'] as const;

export const TASK_NAMES = [
  'none',
  'goto',
  'follow',
  'attack',
  'stealth-attack',
  'run-away',
  'keep-distance',
  ...LASTING_ACTIVITIES,
] as const;

export function isActivity(task: Task): boolean {
  return task >= Task.Butcher;
}

export function isAttack(task: Task): boolean {
  return task === Task.Attack || task === Task.StealthAttack;
}

/** How a task ended: well, up to `Finished`, and after that badly. */
export const enum Outcome {
  None,
  Killed,
  Safe,
  Finished,
  Unreachable,
  TooFar,
  Blocked,
  TargetGone,
  TargetLost,
  NoTarget,
  Leash,
  Danger,
  NoMeat,
  NoRoom,
}

export const OUTCOME_NAMES = [
  'none',
  'killed',
  'safe',
  'finished',
  'unreachable',
  'too-far',
  'blocked',
  'target-gone',
  'target-lost',
  'no-target',
  'leash',
  'danger',
  'no-meat',
  'no-room',
] as const;

/** Which weapon it has been ordered to use. */
export const enum Style {
  Best,
  Hand,
  Missile,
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
  // From here on there is no way.
  Unreachable,
  TooFar,
  Blocked,
}

export const DEFERRED_NAMES: readonly string[] = ['none', ...ORDER_NAMES, ...LASTING_ACTIVITIES];

export function taskOfDeferred(code: number): Task {
  const name = DEFERRED_NAMES[code];
  return Math.max(Task.None, (TASK_NAMES as readonly string[]).indexOf(name === 'wait' ? 'goto' : name));
}

export function verbOfDeferred(code: number): (typeof ORDER_NAMES)[number] {
  return ORDER_NAMES[code - 1] ?? 'act';
}
