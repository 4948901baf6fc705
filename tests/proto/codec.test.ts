import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { SnapshotDecoder } from '../../proto/decoder.ts';
import { encodeOverview, encodeSnapshot, encodeUpdate } from '../../proto/encoder.ts';
import { frameOf } from '../../proto/frame.ts';
import type { Overview } from '../../proto/messages.ts';
import { allocateTile, type TileColumns } from '../../proto/tile.ts';

type Body = Partial<Record<keyof TileColumns, number>> & { id: number };
const TILES_EAST = 300;

function tileOf(bodies: Body[]): TileColumns {
  const tile = allocateTile(bodies.length);
  for (const [slot, body] of bodies.toSorted((a, b) => a.id - b.id).entries()) {
    for (const [name, value] of Object.entries(body)) tile[name as keyof TileColumns][slot] = value;
  }
  return tile;
}

/** The server's side of one client's stream. */
function makeSender() {
  let keyframes = new Map<number, Uint8Array>();
  let tick = 0;
  return (tiles: Map<number, TileColumns>, elapsed: number, missedLast = false) => {
    tick += elapsed;
    const updates = [...tiles].map(([index, tile]) => encodeUpdate(index, tile, keyframes.get(index) ?? null, elapsed));
    const held = new Set(missedLast ? [] : keyframes.keys());
    keyframes = new Map(updates.map(({ index, keyframe }) => [index, keyframe]));
    return { tick, bytes: encodeSnapshot({ tick, elapsed, tilesEast: TILES_EAST }, updates, held) };
  };
}

// Few ids and mostly near values, so that creatures stay and take small steps as well as jump, enter and leave.
const nearOrFar = (min: number, max: number) => fc.oneof(fc.integer({ min: 0, max: 6 }), fc.integer({ min, max }));
const byte = nearOrFar(0, 255);
const body = fc.record({
  id: fc.oneof(fc.integer({ min: 1, max: 12 }), fc.constant(Number.MAX_SAFE_INTEGER)),
  x: nearOrFar(0, 65_535),
  z: nearOrFar(0, 65_535),
  y: nearOrFar(-150_000, 150_000),
  lift: nearOrFar(0, 65_535),
  band: nearOrFar(-1, 32_767),
  alive: fc.integer({ min: 0, max: 1 }),
  marks: byte,
  ...{ heading: byte, species: byte, role: byte, action: byte, sneak: byte, health: byte, fatigue: byte },
});
const send = fc.record({
  tiles: fc.uniqueArray(fc.tuple(fc.constantFrom(0, 1, 70_000), fc.uniqueArray(body, { selector: ({ id }) => id })), {
    selector: ([index]) => index,
  }),
  elapsed: fc.integer({ min: 1, max: 15 }),
  missedLast: fc.integer({ min: 0, max: 5 }).map((roll) => roll === 5),
});

describe('the snapshot codec', () => {
  test('decodes every state of any stream, through deltas and fresh keyframes', () => {
    const property = fc.property(fc.array(send, { minLength: 2, maxLength: 8 }), (sends) => {
      const sendNext = makeSender();
      const decoder = new SnapshotDecoder();
      let held = new Set<number>();
      for (const { tiles, elapsed, missedLast } of sends) {
        // A frame lists the tiles that came as deltas first.
        const isFresh = (index: number) => Number(missedLast || !held.has(index));
        const inOrder = tiles.toSorted(([a], [b]) => isFresh(a) - isFresh(b));
        const state = new Map(inOrder.map(([index, bodies]) => [index, tileOf(bodies)]));
        const { tick, bytes } = sendNext(state, elapsed, missedLast);
        expect(decoder.decode(bytes)).toEqual(frameOf(tick, TILES_EAST, state));
        held = new Set(state.keys());
      }
    });
    fc.assert(property, { seed: 1, numRuns: 200 });
  });

  test('a steady walk takes little over a byte a creature, also with uneven gaps between sends', () => {
    const sendNext = makeSender();
    const herdAt = (tick: number) =>
      tileOf(Array.from({ length: 1000 }, (_, id) => ({ id, x: 40 * id + tick * 5.3, z: 9000 - tick * 4.1 })));
    let now = 0;
    const sizes = [1, 2, 1, 2, 1].map((elapsed) => {
      now += elapsed;
      return sendNext(new Map([[0, herdAt(now)]]), elapsed).bytes.length;
    });
    expect(Math.max(...sizes.slice(2))).toBeLessThan(1250);
  });

  test('reads a frame at any alignment, and leaves its bytes alone', () => {
    const sendNext = makeSender();
    const frames = [16, 48].map((x) => sendNext(new Map([[301, tileOf([{ id: 5, x, z: 8 }])]]), 1).bytes);
    const shifted = Buffer.concat([Buffer.alloc(3), frames[0]]).subarray(3);
    const decoder = new SnapshotDecoder();
    expect(decoder.decode(shifted)).toMatchObject({ x: Float64Array.of(4097), z: Float64Array.of(4096.5) });
    expect(decoder.decode(frames[1])).toMatchObject({ x: Float64Array.of(4099) });
    expect(shifted.equals(frames[0])).toBe(true);
  });

  test('says so when given a delta without its keyframe, or something else altogether', () => {
    const sendNext = makeSender();
    const [, delta] = [1, 2].map((x) => sendNext(new Map([[7, tileOf([{ id: 1, x }])]]), 1).bytes);
    expect(() => new SnapshotDecoder().decode(delta)).toThrow('tile 7, which has had no keyframe');
    expect(() => new SnapshotDecoder().decode(new Uint8Array(40))).toThrow('not a Steppe snapshot');
  });

  test.each([1, 3])('refuses a tile of two creatures with a column of %i', (length) => {
    const tile = { ...tileOf([{ id: 1 }, { id: 2 }]), health: new Uint8Array(length) };
    const { bytes } = makeSender()(new Map([[7, tile]]), 1);
    expect(() => new SnapshotDecoder().decode(bytes)).toThrow(`Tile 7 has 2 ids, but ${length} in its "health" column`);
  });

  test('carries an overview', () => {
    const overview: Overview = {
      type: 'overview',
      tick: 9,
      origin: [1024, 2048],
      cellSize: 512,
      columns: 256,
      rows: 256,
      cells: [0, 65_535],
      grazers: [500_000, 0],
      predators: [3, 0],
      people: [0, 4],
    };
    expect(new SnapshotDecoder().decode(encodeOverview(overview))).toEqual(overview);
  });
});
