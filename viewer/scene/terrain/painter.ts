import type { Access } from '../../net/access.ts';
import { blankSquare } from '../canvas.ts';
import { Brush } from './brush.ts';
import { drawProps } from './props.ts';
import type { Sheet } from './sheet.ts';
import { Survey } from './survey.ts';
import { TILE_PIXELS, type Tile } from './tile.ts';
import { drawTufts } from './tufts.ts';
import { drawWalls } from './walls.ts';

function paintGround(sheet: Sheet, tile: Tile): ImageData {
  const image = new ImageData(TILE_PIXELS, TILE_PIXELS);
  const pixels = image.data;
  const pixelFeet = 2 ** tile.level;
  const brush = new Brush(sheet, pixelFeet);
  for (let row = 0; row < TILE_PIXELS; row++) {
    const z = (tile.row * TILE_PIXELS + row + 0.5) * pixelFeet;
    for (let column = 0; column < TILE_PIXELS; column++) {
      const x = (tile.column * TILE_PIXELS + column + 0.5) * pixelFeet;
      if (x > sheet.size[0] || z > sheet.size[1]) break;
      brush.moveTo(x, z);
      const at = 4 * (row * TILE_PIXELS + column);
      pixels[at] = brush.color.red;
      pixels[at + 1] = brush.color.green;
      pixels[at + 2] = brush.color.blue;
      pixels[at + 3] = 255;
    }
  }
  return image;
}

/** Turns the terrain's samples and obstacles into pictures of tiles. */
export class Painter {
  private readonly survey: Survey;

  constructor(access: Access) {
    this.survey = new Survey(access);
  }

  async paint(tile: Tile): Promise<ImageBitmap> {
    const [sheet, { walls, props }] = await Promise.all([this.survey.sheetUnder(tile), this.survey.fixturesOn(tile)]);
    const canvas = blankSquare(TILE_PIXELS);
    canvas.putImageData(paintGround(sheet, tile), 0, 0);
    // Nothing may hang over the world's edge, where the ground is left clear.
    canvas.globalCompositeOperation = 'source-atop';
    drawTufts(canvas, sheet, tile);
    drawProps(canvas, props ?? [], tile);
    drawWalls(canvas, walls ?? [], sheet.stepHeight, tile);
    return canvas.canvas.transferToImageBitmap();
  }
}
