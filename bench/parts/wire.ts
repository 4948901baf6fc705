import { SnapshotDecoder } from '../../proto/decoder.ts';
import { encodeSnapshot } from '../../proto/encoder.ts';
import type { Frame } from '../../proto/frame.ts';
import { PackedChain } from '../../services/stream/packed-chain.ts';
import { countMoved, framedBytes } from '../../services/tools/load/sampler.ts';
import type { WorldPool } from '../../workers/pool/pool.ts';
import { ColyseusRoom } from '../peers/colyseus-state.ts';
import { mostWorkers, type Plan } from '../plan.ts';
import { median, sum } from '../timing.ts';
import { withWarmWorld } from '../warm-world.ts';

/** The default send rate. */
const TICKS_PER_SEND = 2;

/** Each call gives the next frame of a spectator who watches the whole world. */
function streamOf(pool: WorldPool): () => Promise<Uint8Array> {
  const chain = new PackedChain(pool);
  let clientTiles = new Set<number>();
  return async () => {
    const { tick, tilesEast, tiles } = pool.world;
    const occupied = [...tiles.count.keys()].filter((index) => tiles.count[index] > 0);
    const updates = await chain.encode(new Set(occupied), TICKS_PER_SEND);
    const frame = encodeSnapshot({ tick, elapsed: TICKS_PER_SEND, tilesEast }, updates, clientTiles);
    clientTiles = new Set(occupied);
    return frame;
  };
}

/** Counts all that follows the first frame, which a client gets only once. */
class FrameStats {
  private readonly sizes: number[] = [];
  private readonly times: number[] = [];

  async record(encode: () => Uint8Array | Promise<Uint8Array>): Promise<Uint8Array> {
    const start = performance.now();
    const bytes = await encode();
    this.times.push(performance.now() - start);
    this.sizes.push(framedBytes(bytes.length));
    return bytes;
  }

  summary(creatures: number, moves: number) {
    const [first, ...rest] = this.sizes;
    return {
      bytesPerMovingCreature: sum(rest) / moves,
      firstFrameBytesPerCreature: first / creatures,
      medianEncodeMs: median(this.times.slice(1)),
    };
  }
}

export function measureWire(plan: Plan) {
  const { wireSize: creatures, warmup, ticks } = plan;
  return withWarmWorld({ creatures, workers: mostWorkers(plan), warmup }, async (pool) => {
    const [nextFrame, decoder, room] = [streamOf(pool), new SnapshotDecoder(), new ColyseusRoom()];
    const [steppe, colyseus] = [new FrameStats(), new FrameStats()];
    let last: Frame | null = null;
    let moves = 0;
    for (let tick = 0; tick <= ticks; tick += TICKS_PER_SEND) {
      await pool.advance({ ticks: TICKS_PER_SEND });
      const frame = decoder.decode(await steppe.record(nextFrame)) as Frame;
      room.receive(await colyseus.record(() => room.patchFor(frame)));
      if (last) moves += countMoved(last, frame);
      last = frame;
    }
    return {
      creatures,
      steppe: steppe.summary(creatures, moves),
      colyseus: colyseus.summary(creatures, moves),
      agrees: last !== null && moves > 0 && room.mirrors(last),
    };
  });
}
