import { wrap } from 'comlink';
import { Container, ImageSource, Mesh, MeshGeometry, Texture } from 'pixi.js';
import type { CoverSummary, Rect } from '../../../proto/messages.ts';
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
/** A wall's shadow and outline reach no farther. */
const WALL_REACH_FEET = 12;

/** A unit square. Batched, it would go through a many-texture shader, which is expensive to fill a screen with. */
const SQUARE = new MeshGeometry({});
SQUARE.batchMode = 'no-batch';

/** The terrain's tiles: asks for those in view, and shows coarser ones until they come. */
export class TerrainLayer {
  /** In feet. */
  readonly container = new Container({ sortableChildren: true });
  /** Whether every tile in view is shown at the right level. */
  complete = false;
  /** Grows whenever a tile arrives. */
  changes = 0;
  private readonly worker = new Worker(new URL('./painter-worker.ts', import.meta.url), { type: 'module' });
  private readonly paintTile = wrap<PaintTile>(this.worker);
  /** In order of last use. */
  private readonly meshes = new Map<string, Mesh>();
  private readonly painting = new Set<string>();
  /** Those whose walls have changed. They are shown until they have been painted again. */
  private readonly stale = new Set<string>();
  private wallEdits = 0;
  private readonly wholeWorldLevel: number;
  private wanted: Tile[] = [];
  private previews: Tile[] = [];

  constructor(
    private readonly access: Access,
    private readonly size: readonly number[],
    private readonly covers: CoverSummary[],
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

  /** After the walls in these rects have come or gone. */
  repaint(rects: Rect[]): void {
    this.wallEdits++;
    for (const key of this.painting) this.stale.add(key);
    for (const [key, { x, y, scale }] of this.meshes) {
      const reach = WALL_REACH_FEET + scale.x / TILE_PIXELS;
      const touches = ([x0, z0, x1, z1]: Rect) =>
        x1 + reach > x && x0 - reach < x + scale.x && z1 + reach > y && z0 - reach < y + scale.x;
      if (rects.some(touches)) this.stale.add(key);
    }
    this.refresh();
  }

  /** The whole world in the north-west corner of one tile, and that tile's side in feet. */
  get overall(): { picture: ImageBitmap; span: number } | undefined {
    const mesh = this.meshes.get(keyOf({ level: this.wholeWorldLevel, column: 0, row: 0 }));
    return mesh && { picture: mesh.texture.source.resource, span: spanOf(this.wholeWorldLevel) };
  }

  destroy(): void {
    this.worker.terminate();
    this.wanted = [];
    this.previews = [];
    for (const key of this.meshes.keys()) this.discard(key);
    this.container.destroy();
  }

  private refresh(): void {
    for (const mesh of this.meshes.values()) mesh.visible = false;
    for (const tile of this.wanted) this.showNearest(tile);
    const isPainted = (key: string) => this.meshes.has(key) && !this.stale.has(key);
    this.complete = this.wanted.map(keyOf).every((key) => isPainted(key) && !this.painting.has(key));
    for (const [key, mesh] of this.meshes) {
      if (this.meshes.size <= this.wanted.length + SPARE_TILES) break;
      if (!mesh.visible && mesh.zIndex !== -this.wholeWorldLevel) this.discard(key);
    }
    for (const tile of [...this.previews, ...this.wanted]) {
      if (this.painting.size >= PAINTED_AT_ONCE) break;
      if (!isPainted(keyOf(tile)) && !this.painting.has(keyOf(tile))) void this.paint(tile);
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
    const mesh = this.meshes.get(key);
    if (!mesh) return false;
    mesh.visible = true;
    this.meshes.delete(key);
    this.meshes.set(key, mesh);
    return true;
  }

  private async paint(tile: Tile): Promise<void> {
    const key = keyOf(tile);
    this.painting.add(key);
    this.stale.delete(key);
    const picture = await this.paintTile(this.access, tile, this.covers, this.wallEdits).catch(
      () => new Promise<void>((resolve) => setTimeout(resolve, RETRY_MS)),
    );
    this.painting.delete(key);
    if (this.container.destroyed) return;
    if (picture) {
      this.changes++;
      if (this.meshes.has(key)) this.discard(key);
      const mesh = new Mesh({
        geometry: SQUARE,
        texture: new Texture({ source: new ImageSource({ resource: picture }) }),
      });
      mesh.position.set(tile.column * spanOf(tile.level), tile.row * spanOf(tile.level));
      mesh.scale.set(spanOf(tile.level));
      mesh.zIndex = -tile.level;
      this.meshes.set(key, this.container.addChild(mesh));
    } else this.stale.add(key);
    this.refresh();
  }

  private discard(key: string): void {
    const mesh = this.meshes.get(key) as Mesh;
    const picture: ImageBitmap = mesh.texture.source.resource;
    mesh.destroy({ texture: true, textureSource: true });
    picture.close();
    this.meshes.delete(key);
  }
}
