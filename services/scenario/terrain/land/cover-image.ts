import { COVERS, Cover, FOOT, type Ground } from '../../../../workers/sim/index.ts';
import { identify } from '../formats/identify.ts';
import { refuse } from '../height-map.ts';
import { reportOnStderr } from '../reporter.ts';
import { gridOver } from './cover-grid.ts';

const PALETTE = COVERS.flatMap(({ paints }, cover) => paints.map((colour): [number, Cover] => [colour, cover]));

function nearestCover(colour: number): Cover {
  let nearest = Cover.Open;
  let least = Number.POSITIVE_INFINITY;
  for (const [swatch, cover] of PALETTE) {
    let distance = 0;
    for (let shift = 0; shift < 24; shift += 8) {
      const apart = ((colour >> shift) & 0xff) - ((swatch >> shift) & 0xff);
      distance += apart * apart;
    }
    if (distance < least) [nearest, least] = [cover, distance];
  }
  return nearest;
}

/** A picture of any size, stretched over the whole land. */
export async function readCoverImage(path: string, ground: Ground) {
  const file = { path, reporter: reportOnStderr(path) };
  if ((await identify(file)).format !== 'png') refuse(file, 'is not a PNG image, which a cover image must be.');
  const { colourAt, isTransparent, readPixels } = await import('../formats/png-pixels.ts');
  const pixels = await readPixels(file);
  const [pixelX, pixelZ] = [ground.width / pixels.columns, ground.depth / pixels.rows];
  let [lastColour, lastCover] = PALETTE[0];
  const coverAt = (x: number, z: number): Cover => {
    const column = Math.min(pixels.columns - 1, Math.floor(x / pixelX));
    const pixel = Math.min(pixels.rows - 1, Math.floor(z / pixelZ)) * pixels.columns + column;
    if (isTransparent(pixels, pixel)) return Cover.Open;
    const colour = colourAt(pixels, pixel);
    if (colour !== lastColour) [lastColour, lastCover] = [colour, nearestCover(colour)];
    return lastCover;
  };
  return { grid: gridOver(ground, Math.max(FOOT, pixelX), Math.max(FOOT, pixelZ)), coverAt };
}
