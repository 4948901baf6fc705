import type { Canvas } from '../canvas.ts';
import { CoverProbe } from './cover-probe.ts';
import { hashAt, noiseAt } from './noise.ts';
import type { PreparedTerrain } from './prepared-terrain.ts';
import { spanOf, type Tile } from './tile.ts';

interface TuftStyle {
  /** The share of spots that have a tuft. */
  share: number;
  feet: number;
  /** The angle that its blades fan over, in radians. */
  fan: number;
  dark: string;
  pale: string;
}

const TUFTS: Record<string, TuftStyle | undefined> = {
  open: { share: 0.25, feet: 1.1, fan: 1.9, dark: '#55602a77', pale: '#f2ebb888' },
  'tall-grass': { share: 1, feet: 2.2, fan: 1, dark: '#3d5a1e66', pale: '#d5df8c77' },
  woods: { share: 0.35, feet: 1.2, fan: 5, dark: '#23401e55', pale: '#93b56866' },
  jungle: { share: 0.6, feet: 1.8, fan: 5, dark: '#0f352455', pale: '#5fa06a66' },
};

const SPACING_FEET = 3;
/** No blade reaches this far, so tufts rooted this far outside a tile are all that can hang into it. */
const OVERHANG_FEET = 4;
const COARSEST_LEVEL = -1;
const BLADES = 5;

/** Grass and ferns at fixed places in the world, which give the eye something to measure motion against. */
export function drawTufts(canvas: Canvas, terrain: PreparedTerrain, tile: Tile): void {
  if (tile.level > COARSEST_LEVEL) return;
  const span = spanOf(tile.level);
  const west = tile.column * span;
  const north = tile.row * span;
  const cover = new CoverProbe(terrain);
  const first = (edge: number) => Math.floor((edge - OVERHANG_FEET) / SPACING_FEET);

  canvas.save();
  canvas.scale(2 ** -tile.level, 2 ** -tile.level);
  canvas.lineWidth = Math.max(0.1, 0.6 * 2 ** tile.level);
  for (let row = first(north); row * SPACING_FEET < north + span + OVERHANG_FEET; row++) {
    for (let column = first(west); column * SPACING_FEET < west + span + OVERHANG_FEET; column++) {
      const x = (column + hashAt(column, row, 1)) * SPACING_FEET;
      const z = (row + hashAt(column, row, 2)) * SPACING_FEET;
      cover.moveTo(x, z);
      const style = TUFTS[terrain.coverNames[cover.kind]];
      if (!style || hashAt(column, row, 3) > style.share * (1 + 1.5 * noiseAt(x, z, 25))) continue;
      canvas.strokeStyle = hashAt(column, row, 4) < 0.65 ? style.dark : style.pale;
      canvas.beginPath();
      for (let blade = 0; blade < BLADES; blade++) {
        const lean = 0.15 + style.fan * ((blade + hashAt(column, row, 5 + blade)) / BLADES - 0.5);
        const length = style.feet * (0.55 + 0.7 * hashAt(column, row, 10 + blade));
        const east = Math.sin(lean) * length;
        const up = Math.cos(lean) * length;
        canvas.moveTo(x - west + east * 0.15, z - north);
        canvas.quadraticCurveTo(x - west + east * 0.4, z - north - up * 0.7, x - west + east, z - north - up);
      }
      canvas.stroke();
    }
  }
  canvas.restore();
}
