import { SnapshotDecoder } from '../../proto/decoder.ts';
import type { Frame } from '../../proto/frame.ts';
import type { Rect } from '../../proto/messages.ts';
import type { Readings } from './readings.ts';

/** A server's websocket frame has a header of 2, 4 or 10 bytes. */
export const framedBytes = (payload: number): number => payload + (payload < 126 ? 2 : payload < 65_536 ? 4 : 10);

/** Decodes one connection's frames, to count who is in them and who moved. */
export class Sampler {
  private readonly decoder = new SnapshotDecoder();
  private last: { frame: Frame; placeOf: Map<number, number> } | null = null;

  read(bytes: Uint8Array, [x0, z0, x1, z1]: Rect, sample: Readings['sample']): void {
    const frame = this.decoder.decode(bytes);
    const { last } = this;
    if (frame.type === 'overview') {
      this.last = null;
      sample.overviews++;
      return;
    }
    const placeOf = new Map<number, number>();
    for (let place = 0; place < frame.count; place++) {
      const [x, z] = [frame.x[place], frame.z[place]];
      const was = last?.placeOf.get(frame.id[place]);
      placeOf.set(frame.id[place], place);
      if (x >= x0 && x <= x1 && z >= z0 && z <= z1) sample.inView++;
      if (last && was !== undefined && (last.frame.x[was] !== x || last.frame.z[was] !== z)) sample.moving++;
    }
    this.last = { frame, placeOf };
    sample.frames++;
    sample.sent += frame.count;
    sample.bytes += framedBytes(bytes.length);
  }
}
