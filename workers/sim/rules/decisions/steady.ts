/**
 * A shortcut. While a creature has nobody in mind, a steady condition gives the same answer until its next beat, or until
 * something wakes it, as a change of its flags does. A steady action then changes nothing while `mayHoldCourse`.
 * A creature that got to its action through steady lines alone need not think meanwhile. Any other thinks on every tick.
 */
const STEADY = new Set<unknown>([undefined]);

export function declareSteady(...parts: unknown[]): void {
  for (const part of parts) STEADY.add(part);
}

export function isSteady(part: unknown): boolean {
  return STEADY.has(part);
}
