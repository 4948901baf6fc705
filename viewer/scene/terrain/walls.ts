import type { Rect } from '../../../proto/messages.ts';
import type { WallShape } from '../../../proto/terrain.ts';
import type { Canvas } from '../canvas.ts';
import { cssColor, OBSTACLE_COLORS, SHADOW } from '../palette.ts';
import { hashAt } from './noise.ts';
import { spanOf, TILE_PIXELS, type Tile } from './tile.ts';

/** Shadows are short, so that they tell of height without darkening a passage from side to side. */
const SHADOW_PER_FOOT = 0.14;
const LONGEST_SHADOW_FEET = 10;
/** Up to this level, walls have shadows and outlines, and their edges fall on whole pixels. */
const CRISP_LEVEL = 0;
/** From afar a long wall is still a hairline. */
const THINNEST_PIXELS = 0.8;
/** A stone is a foot wide and two long, but is never drawn narrower than this. */
const NARROWEST_STONE_PIXELS = 4;

/** The part of a wall that is near the tile, in the tile's pixels. */
function boxOf({ rect }: WallShape, tile: Tile): Rect {
  const box = rect.map((edge, side) => {
    const pixel = edge / 2 ** tile.level - (side % 2 === 0 ? tile.column : tile.row) * TILE_PIXELS;
    const near = Math.max(-2 * TILE_PIXELS, Math.min(pixel, 2 * TILE_PIXELS));
    return tile.level <= CRISP_LEVEL ? Math.round(near) : near;
  });
  const [x0, z0, x1, z1] = box;
  const least = Math.min(THINNEST_PIXELS, Math.max(x1 - x0, z1 - z0) || THINNEST_PIXELS);
  return [x0, z0, Math.max(x1, x0 + least), Math.max(z1, z0 + least)];
}

/** One path for them all, so that pieces that touch show no seam. */
function outlineOf(boxes: Rect[], grown: number): Path2D {
  const path = new Path2D();
  for (const [x0, z0, x1, z1] of boxes) path.rect(x0 - grown, z0 - grown, x1 - x0 + 2 * grown, z1 - z0 + 2 * grown);
  return path;
}

function castShadows(canvas: Canvas, boxes: Rect[], reach: number): void {
  canvas.beginPath();
  for (const [x0, z0, x1, z1] of boxes) {
    canvas.moveTo(x1, z0);
    canvas.lineTo(x1 + reach, z0 + reach);
    canvas.lineTo(x1 + reach, z1 + reach);
    canvas.lineTo(x0 + reach, z1 + reach);
    canvas.lineTo(x0, z1);
    canvas.lineTo(x0, z0);
  }
  canvas.fillStyle = SHADOW;
  canvas.fill();
}

/** Courses of stones, fixed in the world. */
function layStones(canvas: Canvas, tops: Path2D, tile: Tile): void {
  const width = Math.max(2 ** -tile.level, NARROWEST_STONE_PIXELS);
  const length = 2 * width;
  const [firstColumn, firstRow] = [(tile.column * TILE_PIXELS) / length, (tile.row * TILE_PIXELS) / width];
  canvas.save();
  canvas.clip(tops);
  canvas.globalAlpha = tile.level < -1 ? 1 : 0.45;
  for (let row = 0; row < TILE_PIXELS / width; row++) {
    for (let column = -1; column < TILE_PIXELS / length; column++) {
      canvas.fillStyle = `rgb(255 248 232 / ${0.06 + 0.16 * hashAt(firstColumn + column, firstRow + row, 20)})`;
      canvas.fillRect((column + (row % 2) / 2) * length, row * width, length - 1, width - 1);
    }
  }
  canvas.restore();
}

function isNear({ rect: [x0, z0, x1, z1] }: WallShape, { level, column, row }: Tile): boolean {
  const span = spanOf(level);
  const reach = LONGEST_SHADOW_FEET + 2 ** level;
  return (
    x1 + reach > column * span &&
    x0 - reach < (column + 1) * span &&
    z1 + reach > row * span &&
    z0 - reach < (row + 1) * span
  );
}

/** Draws from the lowest up, so that a wall's shadow falls on the steps beside it. */
export function drawWalls(canvas: Canvas, walls: readonly WallShape[], stepHeight: number, tile: Tile): void {
  const boxesByHeight = new Map<number, Rect[]>();
  for (const wall of walls) {
    if (!isNear(wall, tile)) continue;
    const boxes = boxesByHeight.get(wall.height) ?? [];
    boxes.push(boxOf(wall, tile));
    boxesByHeight.set(wall.height, boxes);
  }
  for (const [height, boxes] of [...boxesByHeight].sort(([a], [b]) => a - b)) {
    const isStep = height <= stepHeight;
    if (tile.level <= CRISP_LEVEL) {
      castShadows(canvas, boxes, Math.min(height * SHADOW_PER_FOOT, LONGEST_SHADOW_FEET) / 2 ** tile.level);
    }
    if (tile.level < CRISP_LEVEL) {
      canvas.fillStyle = isStep ? '#6b5f4888' : '#26211d';
      canvas.fill(outlineOf(boxes, 1));
    }
    const tops = outlineOf(boxes, 0);
    canvas.fillStyle = cssColor(isStep ? OBSTACLE_COLORS['low-step'] : OBSTACLE_COLORS.wall);
    canvas.fill(tops);
    if (tile.level <= CRISP_LEVEL) layStones(canvas, tops, tile);
  }
}
