import { expect, test } from 'vitest';
import { type Frame, frameOf } from '../../proto/frame.ts';
import { linkFrame } from '../../viewer/net/frames.ts';
import { Playback } from '../../viewer/scene/creatures/playback.ts';

function frameAt(tick: number, ...creatures: { id: number; x: number; heading?: number }[]): Frame {
  return {
    ...frameOf(tick, 1, new Map()),
    count: creatures.length,
    id: Float64Array.from(creatures, ({ id }) => id),
    x: Float64Array.from(creatures, ({ x }) => x),
    z: new Float64Array(creatures.length),
    heading: Float32Array.from(creatures, ({ heading = 0 }) => heading),
  };
}

/** A creature that walks a foot a tick, sent every second tick: where it is drawn every 10 ms. */
function drawnPositions(arrivalOf: (send: number) => number, untilMs: number): number[] {
  const playback = new Playback();
  const positions: number[] = [];
  let previous: Frame | undefined;
  for (let now = 0, send = 0; now < untilMs; now += 10) {
    for (; arrivalOf(send) <= now; send++) {
      const frame = frameAt(2 * send, { id: 1, x: 2 * send });
      playback.add(linkFrame(frame, previous), now);
      previous = frame;
    }
    playback.advance(now);
    const { frame, blend } = playback;
    if (frame) positions.push(frame.fromX[0] + (frame.x[0] - frame.fromX[0]) * blend);
  }
  return positions;
}

test('a creature is matched by id when its place in the columns changes, and a newcomer starts where it is', () => {
  const before = frameAt(10, { id: 7, x: 4095 }, { id: 2 ** 40, x: 50 });
  const linked = linkFrame(frameAt(12, { id: 9, x: 1 }, { id: 2 ** 40, x: 51 }, { id: 7, x: 4097 }), before);
  expect(linked.fromTick).toBe(10);
  expect([...linked.fromX]).toEqual([1, 50, 4095]);
});

test('a turn through north goes the short way', () => {
  const linked = linkFrame(frameAt(2, { id: 1, x: 0, heading: 10 }), frameAt(0, { id: 1, x: 0, heading: 350 }));
  expect(linked.fromHeading[0]).toBe(-10);
});

test.each([
  ['on time', 133, 0],
  ['unevenly', 133, 50],
  ['from an overloaded world', 400, 0],
])('frames that arrive %s play at a steady pace', (_, gapMs, lateMs) => {
  const settled = drawnPositions((send) => send * gapMs + (send % 3 === 1 ? lateMs : 0), 20_000).slice(1000);
  const paces = settled.slice(1).map((x, index) => (x - settled[index]) / (20 / gapMs));
  expect(Math.min(...paces)).toBeGreaterThan(0.7);
  expect(Math.max(...paces)).toBeLessThan(1.3);
});

test('when frames stop, creatures stop where they were last seen', () => {
  expect(drawnPositions((send) => (send <= 5 ? send * 133 : Infinity), 3000).at(-1)).toBe(10);
});
