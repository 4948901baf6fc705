import type { Frame } from '../../proto/frame.ts';
import type { Missile } from '../../proto/messages.ts';

/** What a frame must keep for the next to be linked to it. */
export type Poses = Pick<Frame, 'tick' | 'id' | 'x' | 'z' | 'heading'>;

/** A frame that also says where each of its creatures was in the one before, so that drawing is a plain blend. */
export interface LinkedFrame extends Frame {
  fromTick: number;
  /** For a creature that has just come into view, these repeat the present. */
  fromX: Float64Array;
  fromZ: Float64Array;
  /** Within half a turn of `heading`, so that a blend turns the short way. */
  fromHeading: Float32Array;
  missiles: Missile[];
}

const TURN = 360;

export function copyPoses({ tick, id, x, z, heading }: Poses): Poses {
  return { tick, id: id.slice(), x: x.slice(), z: z.slice(), heading: heading.slice() };
}

/** Matching by id keeps a creature smooth when it changes tile or place in the columns. */
export function linkFrame(frame: Frame, previous: Poses | undefined, missiles: Missile[] = []): LinkedFrame {
  const { x: fromX, z: fromZ, heading: fromHeading } = copyPoses(frame);
  const linked = { ...frame, fromTick: frame.tick, fromX, fromZ, fromHeading, missiles };
  if (!previous || previous.tick > frame.tick) return linked;

  linked.fromTick = previous.tick;
  const placeOf = new Map<number, number>();
  for (let place = 0; place < previous.id.length; place++) placeOf.set(previous.id[place], place);
  for (let place = 0; place < frame.count; place++) {
    const before = placeOf.get(frame.id[place]);
    if (before === undefined) continue;
    const turned = frame.heading[place] - previous.heading[before];
    fromX[place] = previous.x[before];
    fromZ[place] = previous.z[before];
    fromHeading[place] = previous.heading[before] + TURN * Math.round(turned / TURN);
  }
  return linked;
}
