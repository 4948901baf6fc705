import { wrap } from 'comlink';
import { Container, ImageSource, Sprite, Texture } from 'pixi.js';
import type { Rect } from '../../../proto/messages.ts';
import type { Access } from '../../net/access.ts';
import type { PaintTile } from './painter-worker.ts';
import { ancestorOf, keyOf, spanOf, TILE_PIXELS, type Tile, tilesOver } from './tile.ts';

/** Besides those on screen. A tile takes a quarter of a megabyte. */
const SPARE_TILES = 160;
/** Few, so that a camera on the move never waits behind tiles that it has left. */
const PAINTED_AT_ONCE = 4;
/** A preview this many levels up covers 64 tiles for the cost of one. */
const PREVIEW_LEVELS = 3;
const RETRY_MS = 2000;

/** The terrain's tiles: asks for those in view, and shows coarser ones until they come. */
export class Land {
  /** In feet. */
  readonly container = new Container({ sortableChildren: true });
  /** Whether every tile in view is shown at the right level. */
  complete = false;
  private readonly worker = new Worker(new URL('./painter-worker.ts', import.meta.url), { type: 'module' });
  private readonly paintTile = wrap<PaintTile>(this.worker);
  /** In order of last use. */
  private readonly sprites = new Map<string, Sprite>();
  private readonly painting = new Set<string>();
  private readonly wholeWorldLevel: number;
  private wanted: Tile[] = [];
  private previews: Tile[] = [];

  constructor(
    private readonly access: Access,
    private readonly size: readonly number[],
  ) {
    this.wholeWorldLevel = Math.ceil(Math.log2(Math.max(...size) / TILE_PIXELS));
  }

  show(view: Rect, feetPerPixel: number): void {
    const level = Math.min(Math.round(Math.log2(feetPerPixel)), this.wholeWorldLevel);
    this.wanted = tilesOver(view, level, this.size);
    this.previews = [
      ...tilesOver(view, Math.min(level + PREVIEW_LEVELS, this.wholeWorldLevel), this.size),
      { level: this.wholeWorldLevel, column: 0, row: 0 },
    ];
    this.refresh();
  }

  destroy(): void {
    this.worker.terminate();
    this.wanted = [];
    this.previews = [];
    for (const key of this.sprites.keys()) this.discard(key);
    this.container.destroy();
  }

  private refresh(): void {
    for (const sprite of this.sprites.values()) sprite.visible = false;
    for (const tile of this.wanted) this.showNearest(tile);
    this.complete = this.wanted.every((tile) => this.sprites.has(keyOf(tile)));
    for (const [key, sprite] of this.sprites) {
      if (this.sprites.size <= this.wanted.length + SPARE_TILES) break;
      if (!sprite.visible) this.discard(key);
    }
    for (const tile of [...this.previews, ...this.wanted]) {
      if (this.painting.size >= PAINTED_AT_ONCE) break;
      if (!this.sprites.has(keyOf(tile)) && !this.painting.has(keyOf(tile))) void this.paint(tile);
    }
  }

  private showNearest(tile: Tile): void {
    if (this.reveal(tile)) return;
    // Just after zooming out, the finer tiles that were on screen are the best there is.
    for (let quarter = 0; quarter < 4; quarter++) {
      this.reveal({
        level: tile.level - 1,
        column: 2 * tile.column + (quarter & 1),
        row: 2 * tile.row + (quarter >> 1),
      });
    }
    for (let level = tile.level + 1; level <= this.wholeWorldLevel; level++) {
      if (this.reveal(ancestorOf(tile, level))) return;
    }
  }

  private reveal(tile: Tile): boolean {
    const key = keyOf(tile);
    const sprite = this.sprites.get(key);
    if (!sprite) return false;
    sprite.visible = true;
    this.sprites.delete(key);
    this.sprites.set(key, sprite);
    return true;
  }

  private async paint(tile: Tile): Promise<void> {
    const key = keyOf(tile);
    this.painting.add(key);
    const picture = await this.paintTile(this.access, tile).catch(
      () => new Promise<void>((resolve) => setTimeout(resolve, RETRY_MS)),
    );
    this.painting.delete(key);
    if (this.container.destroyed) return;
    if (picture) {
      const sprite = new Sprite(new Texture({ source: new ImageSource({ resource: picture }) }));
      sprite.position.set(tile.column * spanOf(tile.level), tile.row * spanOf(tile.level));
      sprite.scale.set(2 ** tile.level);
      sprite.zIndex = -tile.level;
      this.sprites.set(key, this.container.addChild(sprite));
    }
    this.refresh();
  }

  private discard(key: string): void {
    const sprite = this.sprites.get(key) as Sprite;
    const picture: ImageBitmap = sprite.texture.source.resource;
    sprite.destroy({ texture: true, textureSource: true });
    picture.close();
    this.sprites.delete(key);
  }
}
