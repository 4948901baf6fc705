import { TICKS_PER_SECOND } from '../workers/sim/index.ts';
import { InputError } from './input-error.ts';

/** Ticks are stored in 32 bits, and so are timers that end in the future. This leaves those 113 days. */
export const LAST_TICK = 2_000_000_000;
const TICKS_PER_DAY = 86_400 * TICKS_PER_SECOND;
const WARN_DAYS = 180;

export function requireTicksLeft(tick: number, wanted: number): void {
  if (tick + wanted <= LAST_TICK) return;
  throw new InputError(
    `This world is at tick ${tick}, and no world can run past tick ${LAST_TICK}. A stored one can still be verified, backed up and replayed. Make a new world to play on.`,
  );
}

/** Null while the end is far off. The text changes once for each day of world time. */
export function tickLimitWarning(tick: number): string | null {
  const days = Math.ceil((LAST_TICK - tick) / TICKS_PER_DAY);
  if (days > WARN_DAYS) return null;
  return `This world stops for good within ${days} ${days === 1 ? 'day' : 'days'} of world time, at tick ${LAST_TICK}. Plan to make a new one.`;
}
