import { expose, transfer } from 'comlink';
import type { CoverSummary } from '../../../proto/messages.ts';
import type { Access } from '../../net/access.ts';
import { Painter } from './painter.ts';
import type { Tile } from './tile.ts';

let painter: Painter | undefined;

async function paintTile(access: Access, tile: Tile, covers: CoverSummary[], wallEdits: number): Promise<ImageBitmap> {
  painter ??= new Painter(access);
  const picture = await painter.paint(tile, covers, wallEdits);
  return transfer(picture, [picture]);
}

export type PaintTile = typeof paintTile;

expose(paintTile);
