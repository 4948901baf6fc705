import { clamp, FOOT } from '../math/units.ts';
import type { Rect } from '../terrain/rect.ts';
import type { Terrain } from '../terrain/terrain.ts';
import { blockedGroundIn, grown, openGroundIn, overlap, type Walker } from './blocked-ground.ts';

/**
 * Open ground as rectangles joined by doors. One rectangle spans half a mile of plain and another a doorway, so the same
 * graph is coarse where it can be and exact where it must be. It is built a sector at a time as searches reach it, and
 * depends only on the land and the walker: whether a part was already built changes neither a route nor its cost.
 */

/** A sector with more blocks than this is quartered, so that no piece is slow to build. */
const MAX_BLOCKS = 64;
const MIN_PIECE = 32 * FOOT;
const SECTOR_CELLS = 32;

export interface Room extends Rect {
  readonly sector: Sector;
  doors: Door[] | null;
  /** The last search that came here from the start, and from the goal. */
  reachedIn: number;
  floodedIn: number;
}

/** The stretch of edge by which one leaves a room for `to`. Seen going through, (x0, z0) is its left end. */
export interface Door extends Rect {
  readonly to: Room;
  /** The last search that came to it, and its place among that search's steps. */
  reachedIn: number;
  step: number;
}

interface Piece extends Rect {
  blocks: Rect[];
  rooms: Room[] | null;
  quarters: Piece[] | null;
}

export interface Sector {
  chargedIn: number;
}

export class Mesh {
  private readonly terrain: Terrain;
  private readonly maxGrade: number;
  private readonly walker: Walker;
  private readonly bounds: Rect;
  private readonly side: number;
  private readonly sectors = new Map<number, Piece & Sector>();

  constructor(terrain: Terrain, maxGrade: number, walker: Walker) {
    const { heightGrid, coverGrid } = terrain;
    this.terrain = terrain;
    this.maxGrade = maxGrade;
    this.walker = walker;
    this.bounds = grown({ x0: 0, z0: 0, x1: terrain.width, z1: terrain.depth }, -walker.radius);
    const finest = Math.min(heightGrid.cellX, heightGrid.cellZ, coverGrid.cellX, coverGrid.cellZ);
    this.side = clamp(SECTOR_CELLS * finest, 64 * FOOT, 8192 * FOOT);
  }

  get sectorCount(): number {
    return this.sectors.size;
  }

  /** The rooms that overlap `area`, always in the same order. */
  roomsIn(area: Rect): Room[] {
    const { side, bounds } = this;
    const rooms: Room[] = [];
    for (let row = Math.floor(Math.max(area.z0, bounds.z0) / side); row * side < Math.min(area.z1, bounds.z1); row++) {
      for (
        let column = Math.floor(Math.max(area.x0, bounds.x0) / side);
        column * side < Math.min(area.x1, bounds.x1);
        column++
      ) {
        const sector = this.sectorAt(column, row);
        this.collect(sector, sector, area, rooms);
      }
    }
    return rooms;
  }

  doorsOf(room: Room): Door[] {
    room.doors ??= this.roomsIn(grown(room, 1)).flatMap((to) => {
      const [x0, x1] = [Math.max(room.x0, to.x0), Math.min(room.x1, to.x1)];
      const [z0, z1] = [Math.max(room.z0, to.z0), Math.min(room.z1, to.z1)];
      // Rooms that meet only at a corner have no door.
      if (to === room || (x0 === x1 && z0 === z1)) return [];
      const leadsNorthOrEast = z0 === z1 ? to.z0 < room.z0 : to.x0 > room.x0;
      const ends = leadsNorthOrEast ? { x0, z0, x1, z1 } : { x0: x1, z0: z1, x1: x0, z1: z0 };
      return [{ x0: ends.x0, z0: ends.z0, x1: ends.x1, z1: ends.z1, to, reachedIn: 0, step: 0 }];
    });
    return room.doors;
  }

  private sectorAt(column: number, row: number): Piece & Sector {
    const { side, bounds } = this;
    const key = row * 0x10_0000 + column;
    let sector = this.sectors.get(key);
    if (!sector) {
      const area = {
        x0: Math.max(bounds.x0, column * side),
        z0: Math.max(bounds.z0, row * side),
        x1: Math.min(bounds.x1, (column + 1) * side),
        z1: Math.min(bounds.z1, (row + 1) * side),
      };
      sector = {
        ...area,
        blocks: blockedGroundIn(this.terrain, this.maxGrade, this.walker, area),
        rooms: null,
        quarters: null,
        chargedIn: 0,
      };
      this.sectors.set(key, sector);
    }
    return sector;
  }

  private collect(sector: Sector, piece: Piece, area: Rect, rooms: Room[]): void {
    if (!overlap(piece, area)) return;
    if (!piece.rooms && !piece.quarters) build(sector, piece);
    for (const quarter of piece.quarters ?? []) this.collect(sector, quarter, area, rooms);
    for (const room of piece.rooms ?? []) if (overlap(room, area)) rooms.push(room);
  }
}

function build(sector: Sector, piece: Piece): void {
  const { x0, z0, x1, z1, blocks } = piece;
  piece.blocks = [];
  if (blocks.length <= MAX_BLOCKS || Math.min(x1 - x0, z1 - z0) < MIN_PIECE) {
    piece.rooms = openGroundIn(piece, blocks).map(({ x0, z0, x1, z1 }) => ({
      x0,
      z0,
      x1,
      z1,
      sector,
      doors: null,
      reachedIn: 0,
      floodedIn: 0,
    }));
    return;
  }
  const [x, z] = [(x0 + x1) >> 1, (z0 + z1) >> 1];
  piece.quarters = [
    { x0, z0, x1: x, z1: z },
    { x0: x, z0, x1, z1: z },
    { x0, z0: z, x1: x, z1 },
    { x0: x, z0: z, x1, z1 },
  ].map((area) => ({ ...area, blocks: blocks.filter((block) => overlap(block, area)), rooms: null, quarters: null }));
}
