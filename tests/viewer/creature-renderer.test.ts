import { expect, test, vi } from 'vitest';
import { frameOf } from '../../proto/frame.ts';
import type { NameTables } from '../../proto/messages.ts';
import { allocateTile, GROUND_STEPS, SHARE_STEPS } from '../../proto/tile.ts';
import { linkFrame } from '../../viewer/net/frames.ts';
import type { Band } from '../../viewer/play/band.ts';
import type { Camera } from '../../viewer/scene/camera.ts';
import type { Atlas } from '../../viewer/scene/creatures/atlas.ts';
import { CreatureRenderer } from '../../viewer/scene/creatures/creature-renderer.ts';
import type { Layers } from '../../viewer/scene/creatures/layers.ts';
import { Playback } from '../../viewer/scene/creatures/playback.ts';

// The renderer only chooses pictures and places, so PixiJS need not be loaded.
vi.mock('pixi.js', () => ({
  Color: class {
    toNumber = () => 0;
  },
}));

const RADIUS = 2;
const NAMES = {
  species: [{ name: 'bison', radius: RADIUS, look: { color: '#000000' } }],
  actions: ['wander'],
  roles: ['wild'],
  sneaks: ['off'],
} as NameTables;
const ATLAS = { dot: 'mark', species: [{ resting: 'figure' }] } as unknown as Atlas;

/** Returns a function that draws a herd, and tells which sprites were added for its bodies. */
function makeCrowd() {
  let sprites: { picture: string; pixels: number }[] = [];
  const layers = {
    below: { add: () => undefined },
    bodies: { add: (picture: string, _x: number, _y: number, pixels: number) => sprites.push({ picture, pixels }) },
  };
  const creatures = new CreatureRenderer(ATLAS, layers as unknown as Layers, NAMES, {} as Band);
  return (onScreen: number, { offScreen = 0, scale = 2 } = {}) => {
    const tile = allocateTile(onScreen + offScreen);
    tile.x.fill(4000 * GROUND_STEPS, onScreen);
    tile.alive.fill(1);
    tile.band.fill(-1);
    tile.health.fill(SHARE_STEPS);
    const playback = new Playback();
    playback.add(linkFrame(frameOf(0, 1, new Map([[0, tile]])), undefined), 0);
    sprites = [];
    creatures.draw(playback, { scale, viewport: { x: 100, y: 100, screenWidth: 900, screenHeight: 600 } } as Camera);
    expect(sprites).toHaveLength(onScreen);
    return { pictures: [...new Set(sprites.map(({ picture }) => picture))].join(), pixels: sprites[0].pixels };
  };
}

test('over 3,000 on the screen are drawn as marks, until they are down to 2,500', () => {
  const draw = makeCrowd();
  const pictures = [3000, 3001, 2501, 2500, 3000].map((count) => draw(count).pictures);
  expect(pictures).toEqual(['figure', 'mark', 'mark', 'figure', 'figure']);
});

test('those off the screen do not count, and from afar even one is a mark', () => {
  const draw = makeCrowd();
  expect(draw(10, { offScreen: 5000 }).pictures).toBe('figure');
  expect(draw(1, { scale: 0.39 }).pictures).toBe('mark');
});

test.each([5, 20])('at %d pixels to the foot, a mark in a throng is no wider than its body', (scale) => {
  expect(makeCrowd()(3001, { scale }).pixels).toBeLessThanOrEqual(2 * RADIUS * scale);
});
