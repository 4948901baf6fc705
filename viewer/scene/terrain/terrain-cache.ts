import type { Rect } from '../../../proto/messages.ts';
import { MAX_TERRAIN_SAMPLES, type Obstacles } from '../../../proto/terrain.ts';
import type { Access } from '../../net/access.ts';
import { fetchGround, fetchObstacles } from '../../net/api.ts';
import { type PreparedTerrain, prepareTerrain } from './prepared-terrain.ts';
import { PROP_REACH_FEET } from './props.ts';
import { ancestorOf, keyOf, spanOf, TILE_PIXELS, type Tile } from './tile.ts';

/** Close tiles share a window at least this many samples wide, so that zooming in asks the server for nothing. */
const WINDOW_SAMPLES = 64;
/** Across a window: enough for a sample to every pixel or two, whatever stride the server picks. */
const MAX_SAMPLES = 360;
/** Shading reads a sample's neighbours, and must read the same ones on both sides of a tile's edge. */
const MARGIN_SAMPLES = 4;
/** Close tiles share the obstacles of an area 1,024 ft a side. */
const OBSTACLE_LEVEL = 2;
const KEPT_AREAS = 48;

function rectRound({ level, column, row }: Tile, margin: number): Rect {
  const span = spanOf(level);
  return [column * span - margin, row * span - margin, (column + 1) * span + margin, (row + 1) * span + margin];
}

function cached<Answer>(kept: Map<string, Promise<Answer>>, area: Tile, ask: () => Promise<Answer>): Promise<Answer> {
  const key = keyOf(area);
  const answer = kept.get(key) ?? ask();
  // A map keeps the order of insertion, so the first key is the one unused for longest.
  kept.delete(key);
  kept.set(key, answer);
  if (kept.size > KEPT_AREAS) kept.delete(kept.keys().next().value as string);
  answer.catch(() => kept.delete(key));
  return answer;
}

/** Fetches what a tile is painted from, and keeps the latest answers. */
export class TerrainCache {
  private readonly windows = new Map<string, Promise<PreparedTerrain>>();
  private readonly obstacles = new Map<string, Promise<Obstacles>>();
  /** The sides of the cells of both grids, in feet. */
  private cells: number[] | undefined;
  private wallEdits = 0;

  constructor(private readonly access: Access) {}

  async windowUnder(tile: Tile): Promise<PreparedTerrain> {
    if (!this.cells) {
      const { heights, cover } = await fetchGround(this.access, [0, 0, 1, 1], MAX_SAMPLES);
      this.cells = [...heights.cell, ...cover.cell];
    }
    // The finest grid sizes the window, so that none of its samples is skipped. The coarsest sizes the margin.
    const finestLevel = Math.ceil(Math.log2((WINDOW_SAMPLES * Math.min(...this.cells)) / TILE_PIXELS));
    const area = ancestorOf(tile, Math.max(tile.level, finestLevel));
    const span = spanOf(area.level);
    const margin = Math.min(MARGIN_SAMPLES * Math.max(...this.cells, 2 * 2 ** area.level), 2 * span);
    const samples = Math.min(Math.ceil((MAX_SAMPLES * (span + 2 * margin)) / span), MAX_TERRAIN_SAMPLES);
    const ask = async () => prepareTerrain(await fetchGround(this.access, rectRound(area, margin), samples));
    return cached(this.windows, area, ask);
  }

  /** `wallEdits` counts the times that walls have changed, which outdates what is kept. */
  async obstaclesOn(tile: Tile, wallEdits: number): Promise<Obstacles> {
    if (wallEdits !== this.wallEdits) this.obstacles.clear();
    this.wallEdits = wallEdits;
    const area = ancestorOf(tile, Math.max(tile.level, OBSTACLE_LEVEL));
    const ask = () => fetchObstacles(this.access, rectRound(area, PROP_REACH_FEET));
    return cached(this.obstacles, area, ask);
  }
}
