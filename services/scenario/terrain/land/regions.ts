import type { Raster } from '../height-map.ts';

/** Finds connected regions of cells, one at a time. Its fields describe the last that was found. */
export class RegionFinder {
  /** The region is the first `size` of these. */
  cells = new Int32Array(1024);
  size = 0;
  touchesEdge = false;
  /** Its sides that face higher and lower ground, and by how much the higher ones rise. */
  banks = 0;
  outlets = 0;
  totalRise = 0;
  leastRise = 0;
  private readonly raster: Raster;
  private readonly seen: Uint8Array;

  constructor(raster: Raster) {
    this.raster = raster;
    this.seen = new Uint8Array(raster.values.length);
  }

  /** Finds the cells from `low` to `high` that are joined to `start`. False if an earlier region had it. */
  grow(start: number, low: number, high: number): boolean {
    if (this.seen[start]) return false;
    const { columns, values } = this.raster;
    this.size = this.banks = this.outlets = this.totalRise = 0;
    this.leastRise = Number.POSITIVE_INFINITY;
    this.touchesEdge = false;
    this.visit(start, low, high);
    for (let index = 0; index < this.size; index++) {
      const cell = this.cells[index];
      const column = cell % columns;
      this.visit(column > 0 ? cell - 1 : -1, low, high);
      this.visit(column < columns - 1 ? cell + 1 : -1, low, high);
      this.visit(cell - columns, low, high);
      this.visit(cell + columns < values.length ? cell + columns : -1, low, high);
    }
    return true;
  }

  get region(): Int32Array {
    return this.cells.subarray(0, this.size);
  }

  private visit(cell: number, low: number, high: number): void {
    if (cell < 0) {
      this.touchesEdge = true;
      return;
    }
    const height = this.raster.values[cell];
    if (height < low) this.outlets++;
    else if (height > high) {
      this.banks++;
      this.totalRise += height - high;
      this.leastRise = Math.min(this.leastRise, height - high);
    } else if (!this.seen[cell]) {
      this.seen[cell] = 1;
      if (this.size === this.cells.length) {
        const larger = new Int32Array(2 * this.size);
        larger.set(this.cells);
        this.cells = larger;
      }
      this.cells[this.size++] = cell;
    }
  }
}
