import { headingOf, turnBetween } from '../../engine/math/angles.ts';
import type { MoveInput } from '../inputs/inputs.ts';
import type { World } from '../state/world.ts';
import { avatarsOf } from './avatars.ts';
/**
 * A tick's moves are one string, which is also how the journal stores them. Each is four numbers, all of them differences:
 * its id from the last one's, and its x, z and heading from those that it has. A usual move takes 6 to 8 characters.
 */

/** In the simulation's units. Without a heading it faces the way that it went, and without `sneak` it goes on as it was. */
export interface AvatarMove {
  id: number;
  x: number;
  z: number;
  heading?: number;
  sneak?: boolean;
}

/** A number is any digits from `]` to `~`, lowest first, and then one from `#` to `[`. JSON escapes none of those. */
const [FIRST_LOW, LOW_BASE] = [93, 34];
const [FIRST_LAST, LAST_BASE] = [35, 57];

const SNEAKS = [undefined, false, true];

function packUnsigned(value: number): string {
  if (value < LAST_BASE) return String.fromCharCode(FIRST_LAST + value);
  return String.fromCharCode(FIRST_LOW + (value % LOW_BASE)) + packUnsigned(Math.floor(value / LOW_BASE));
}

function packSigned(value: number): string {
  return packUnsigned(value < 0 ? -2 * value - 1 : 2 * value);
}

/** Call it between ticks. The result must be the next tick's first input. Those who are no longer avatars are left out. */
export function packMoves(world: World, moves: Iterable<AvatarMove>): MoveInput {
  const { creatures } = world;
  const avatars = avatarsOf(world);
  let [packed, lastId] = ['', 0];
  for (const { id, x, z, heading, sneak } of [...moves].sort((a, b) => a.id - b.id)) {
    const me = avatars.get(id);
    if (me === undefined) continue;
    const [east, south] = [x - creatures.x[me], z - creatures.z[me]];
    const facing = heading ?? (east === 0 && south === 0 ? creatures.heading[me] : headingOf(east, south));
    packed += packUnsigned((id - lastId) * SNEAKS.length + SNEAKS.indexOf(sneak));
    packed += packSigned(east) + packSigned(south) + packSigned(turnBetween(creatures.heading[me], facing));
    lastId = id;
  }
  return { type: 'move', packed };
}

export function* unpackMoves({ packed }: MoveInput) {
  let at = 0;
  const unsigned = (): number => {
    const code = packed.charCodeAt(at++);
    return code >= FIRST_LOW ? code - FIRST_LOW + LOW_BASE * unsigned() : code - FIRST_LAST;
  };
  const signed = (): number => {
    const value = unsigned();
    return value % 2 === 1 ? -(value + 1) / 2 : value / 2;
  };
  for (let id = 0; at < packed.length; ) {
    const head = unsigned();
    id += Math.floor(head / SNEAKS.length);
    yield { id, sneak: SNEAKS[head % SNEAKS.length], east: signed(), south: signed(), turn: signed() };
  }
}
