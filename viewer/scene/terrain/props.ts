import type { PropShape } from '../../../proto/terrain.ts';
import type { Canvas } from '../canvas.ts';
import { cssColor, OBSTACLE_COLORS, SHADOW } from '../palette.ts';
import { hashAt } from './noise.ts';
import { clamp01 } from './rgb-color.ts';
import { spanOf, type Tile } from './tile.ts';

const TURN = 2 * Math.PI;
const CROWN_PER_FOOT = 0.5;
/** No crown, with its shadow, reaches this far from its trunk. */
export const PROP_REACH_FEET = 36;
/** Beyond this level a trunk is less than a pixel, and a crown is a plain disc. */
const DETAIL_LEVEL = 0;
const LOBES = 9;
const ROCK_CORNERS = 9;
const LEAVES = [cssColor(OBSTACLE_COLORS.tree), '#4b8540', '#386f3c'];

/** From its size, which is the same in every tile that it hangs into. */
const rollOf = ({ radius, height }: PropShape, purpose: number) => hashAt(radius * 256, height * 256, purpose);

function disc(canvas: Canvas, x: number, z: number, radius: number): void {
  canvas.moveTo(x + radius, z);
  canvas.arc(x, z, radius, 0, TURN);
}

function fillDisc(canvas: Canvas, x: number, z: number, radius: number, color: string): void {
  canvas.beginPath();
  disc(canvas, x, z, radius);
  canvas.fillStyle = color;
  canvas.fill();
}

/** A crown's outline, scaled by `size` and moved south-east by `shift`, both as shares of its radius. */
function fillCrown(canvas: Canvas, tree: PropShape, level: number, size: number, shift: number, color: string): void {
  const whole = tree.height * CROWN_PER_FOOT;
  const [x, z, radius] = [tree.x + shift * whole, tree.z + shift * whole, size * whole];
  canvas.beginPath();
  disc(canvas, x, z, radius * (level > DETAIL_LEVEL ? 0.92 : 0.7));
  for (let lobe = 0; level <= DETAIL_LEVEL && lobe < LOBES; lobe++) {
    const angle = (TURN * (lobe + 0.6 * rollOf(tree, lobe))) / LOBES + 5 * size;
    const reach = radius * (0.58 + 0.12 * rollOf(tree, lobe + LOBES));
    disc(canvas, x + Math.cos(angle) * reach, z + Math.sin(angle) * reach, radius * 0.32);
  }
  canvas.fillStyle = color;
  canvas.fill();
}

function drawCrown(canvas: Canvas, tree: PropShape, level: number): void {
  fillCrown(canvas, tree, level, 1, 0.2, SHADOW);
  fillCrown(canvas, tree, level, 1, 0, LEAVES[Math.floor(rollOf(tree, 30) * LEAVES.length)]);
  fillCrown(canvas, tree, level, 0.72, -0.13, '#86b55a66');
  if (level <= DETAIL_LEVEL) fillCrown(canvas, tree, level, 0.4, -0.28, '#b4d27a44');
}

function drawTrunk(canvas: Canvas, { x, z, radius }: PropShape): void {
  fillDisc(canvas, x, z, radius, '#35241a');
  fillDisc(canvas, x - radius / 10, z - radius / 10, radius * 0.7, '#6f4a2c');
}

function drawRock(canvas: Canvas, rock: PropShape, level: number): void {
  const { x, z, radius, height } = rock;
  fillDisc(canvas, x + height / 7, z + height / 7, radius, SHADOW);
  fillDisc(canvas, x, z, radius, '#55565a');
  if (level > DETAIL_LEVEL) return;
  for (const [size, color] of [
    [0.88, cssColor(OBSTACLE_COLORS.rock)],
    [0.5, '#c4c4c0'],
  ] as const) {
    const shift = (radius * (1 - size)) / 3;
    canvas.beginPath();
    for (let corner = 0; corner < ROCK_CORNERS; corner++) {
      const angle = (TURN * (corner + 0.8 * rollOf(rock, corner))) / ROCK_CORNERS + 5 * size;
      canvas.lineTo(x - shift + Math.cos(angle) * radius * size, z - shift + Math.sin(angle) * radius * size);
    }
    canvas.fillStyle = color;
    canvas.fill();
  }
}

/** Crowns block nothing, so they fade as the view closes in, and what does block is drawn over them. */
export function drawProps(canvas: Canvas, props: readonly PropShape[], { level, column, row }: Tile): void {
  const span = spanOf(level);
  const [west, north] = [column * span, row * span];
  const reach = span / 2 + PROP_REACH_FEET;
  const near = props
    .filter(({ x, z }) => Math.abs(x - west - span / 2) < reach && Math.abs(z - north - span / 2) < reach)
    // A canvas works in 32-bit floats, which are too coarse for a place many miles from the origin.
    .map((prop) => ({ ...prop, x: prop.x - west, z: prop.z - north }))
    .sort((a, b) => a.height - b.height);
  canvas.save();
  canvas.scale(2 ** -level, 2 ** -level);
  canvas.globalAlpha = 0.35 + 0.55 * clamp01((level + 3) / 3);
  for (const prop of near) if (prop.kind === 'tree') drawCrown(canvas, prop, level);
  canvas.globalAlpha = 1;
  for (const prop of near) {
    if (prop.kind === 'rock') drawRock(canvas, prop, level);
    else if (level <= DETAIL_LEVEL) drawTrunk(canvas, prop);
  }
  canvas.restore();
}
