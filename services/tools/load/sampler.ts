import { SnapshotDecoder } from '../../../proto/decoder.ts';
import type { Frame } from '../../../proto/frame.ts';
import type { Rect } from '../../../proto/messages.ts';
import type { Readings } from './readings.ts';

/** A server's websocket frame has a header of 2, 4 or 10 bytes. */
export const framedBytes = (payload: number): number => payload + (payload < 126 ? 2 : payload < 65_536 ? 4 : 10);

/** How many are in both frames, and not in the same place. */
export function countMoved(before: Frame, after: Frame): number {
  const placeOf = new Map<number, number>();
  for (let place = 0; place < before.count; place++) placeOf.set(before.id[place], place);
  let moved = 0;
  for (let place = 0; place < after.count; place++) {
    const was = placeOf.get(after.id[place]);
    if (was !== undefined && (before.x[was] !== after.x[place] || before.z[was] !== after.z[place])) moved++;
  }
  return moved;
}

/** Decodes one connection's frames, to count who is in them and who moved. */
export class Sampler {
  private readonly decoder = new SnapshotDecoder();
  private last: Frame | null = null;

  read(bytes: Uint8Array, [x0, z0, x1, z1]: Rect, sample: Readings['sample']): void {
    const frame = this.decoder.decode(bytes);
    if (frame.type === 'overview') {
      this.last = null;
      sample.overviews++;
      return;
    }
    const { x, z, count } = frame;
    for (let place = 0; place < count; place++) {
      if (x[place] >= x0 && x[place] <= x1 && z[place] >= z0 && z[place] <= z1) sample.inView++;
    }
    if (this.last) sample.moving += countMoved(this.last, frame);
    this.last = frame;
    sample.frames++;
    sample.sent += count;
    sample.bytes += framedBytes(bytes.length);
  }
}
