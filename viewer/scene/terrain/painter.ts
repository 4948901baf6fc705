import type { Rect } from '../../../proto/messages.ts';
import type { Access } from '../../net/access.ts';
import { fetchTerrain } from '../../net/api.ts';
import { Brush } from './brush.ts';
import { prepareSheet, type Sheet } from './sheet.ts';
import { ancestorOf, keyOf, spanOf, TILE_PIXELS, type Tile } from './tile.ts';
import { drawTufts } from './tufts.ts';

/** Close tiles share a sheet at least this many samples wide, so that zooming in asks the server for nothing. */
const SHEET_SAMPLES = 64;
/** Enough for a sample to every pixel or two, whatever stride the server picks. */
const MOST_SAMPLES = 384;
/** Shading reads a sample's neighbours, and must read the same ones on both sides of a tile's edge. */
const MARGIN_SAMPLES = 4;
const KEPT_SHEETS = 48;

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

/** Turns the terrain's samples into pictures of tiles. */
export class Painter {
  private readonly sheets = new Map<string, Promise<Sheet>>();
  private cellFeet: number | undefined;

  constructor(private readonly access: Access) {}

  async paint(tile: Tile): Promise<ImageBitmap> {
    const sheet = await this.sheetUnder(tile);
    const picture = new OffscreenCanvas(TILE_PIXELS, TILE_PIXELS);
    const canvas = picture.getContext('2d', { willReadFrequently: true }) as OffscreenCanvasRenderingContext2D;
    canvas.putImageData(paintGround(sheet, tile), 0, 0);
    drawTufts(canvas, sheet, tile);
    return picture.transferToImageBitmap();
  }

  private async sheetUnder(tile: Tile): Promise<Sheet> {
    if (this.cellFeet === undefined) {
      const { heights, cover } = await fetchTerrain(this.access, [0, 0, 1, 1], MOST_SAMPLES);
      this.cellFeet = Math.max(...heights.cell, ...cover.cell);
    }
    const finestLevel = Math.ceil(Math.log2((SHEET_SAMPLES * this.cellFeet) / TILE_PIXELS));
    const area = ancestorOf(tile, Math.max(tile.level, finestLevel));
    const key = keyOf(area);
    const sheet = this.sheets.get(key) ?? this.fetchSheet(area, this.cellFeet);
    // A map keeps the order of insertion, so the first key is the one unused for longest.
    this.sheets.delete(key);
    this.sheets.set(key, sheet);
    if (this.sheets.size > KEPT_SHEETS) this.sheets.delete(this.sheets.keys().next().value as string);
    sheet.catch(() => this.sheets.delete(key));
    return sheet;
  }

  private async fetchSheet({ level, column, row }: Tile, cellFeet: number): Promise<Sheet> {
    const span = spanOf(level);
    const margin = MARGIN_SAMPLES * Math.max(cellFeet, 2 * 2 ** level);
    const [west, north] = [column * span, row * span];
    const rect: Rect = [west - margin, north - margin, west + span + margin, north + span + margin];
    return prepareSheet(await fetchTerrain(this.access, rect, MOST_SAMPLES));
  }
}
