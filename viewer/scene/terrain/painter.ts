import type { CoverSummary } from '../../../proto/messages.ts';
import type { Access } from '../../net/access.ts';
import { blankSquare } from '../canvas.ts';
import { GroundShader } from './ground-shader.ts';
import type { PreparedTerrain } from './prepared-terrain.ts';
import { drawProps } from './props.ts';
import { TerrainCache } from './terrain-cache.ts';
import { TILE_PIXELS, type Tile } from './tile.ts';
import { drawTufts } from './tufts.ts';
import { drawWalls } from './walls.ts';

function paintGround(terrain: PreparedTerrain, covers: CoverSummary[], tile: Tile): ImageData {
  const image = new ImageData(TILE_PIXELS, TILE_PIXELS);
  const pixels = image.data;
  const pixelFeet = 2 ** tile.level;
  const shader = new GroundShader(terrain, covers, pixelFeet);
  for (let row = 0; row < TILE_PIXELS; row++) {
    const z = (tile.row * TILE_PIXELS + row + 0.5) * pixelFeet;
    for (let column = 0; column < TILE_PIXELS; column++) {
      const x = (tile.column * TILE_PIXELS + column + 0.5) * pixelFeet;
      if (x > terrain.size[0] || z > terrain.size[1]) break;
      shader.moveTo(x, z);
      const at = 4 * (row * TILE_PIXELS + column);
      pixels[at] = shader.color.red;
      pixels[at + 1] = shader.color.green;
      pixels[at + 2] = shader.color.blue;
      pixels[at + 3] = 255;
    }
  }
  return image;
}

/** Turns the terrain's samples and obstacles into pictures of tiles. */
export class Painter {
  private readonly cache: TerrainCache;

  constructor(access: Access) {
    this.cache = new TerrainCache(access);
  }

  async paint(tile: Tile, covers: CoverSummary[], wallEdits: number): Promise<ImageBitmap> {
    const [terrain, { walls, props }] = await Promise.all([
      this.cache.windowUnder(tile),
      this.cache.obstaclesOn(tile, wallEdits),
    ]);
    const canvas = blankSquare(TILE_PIXELS);
    canvas.putImageData(paintGround(terrain, covers, tile), 0, 0);
    // Nothing may hang over the world's edge, where the ground is left clear.
    canvas.globalCompositeOperation = 'source-atop';
    drawTufts(canvas, terrain, tile);
    drawProps(canvas, props ?? [], tile);
    drawWalls(canvas, walls ?? [], terrain.stepHeight, tile);
    return canvas.canvas.transferToImageBitmap();
  }
}
