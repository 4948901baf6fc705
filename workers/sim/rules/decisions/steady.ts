/**
 * A shortcut. While a creature has nothing in mind but a target, a steady condition gives the same answer until its next
 * beat, until the target passes a limit that it gave to `noteLimit`, or until something wakes the creature, as a change of
 * its flags does. A steady action then changes nothing while `mayHoldCourse`. A creature that got to its action through
 * steady lines alone need not think meanwhile. Any other thinks on every tick.
 */
const STEADY = new Set<unknown>([undefined]);

export function declareSteady(...parts: unknown[]): void {
  for (const part of parts) STEADY.add(part);
}

export function isSteady(part: unknown): boolean {
  return STEADY.has(part);
}

export const NOT_STEADY = -1;

/** For the creature that is thinking: how far its target is from the nearest limit. */
export const steadiness = { margin: NOT_STEADY };

/** Returns the distance. */
export function noteLimit(distance: number, limit: number): number {
  steadiness.margin = Math.min(steadiness.margin, Math.abs(distance - limit));
  return distance;
}
