import type { PackedTerrain, SampleGrid } from '../../../proto/terrain.ts';

/** The four samples round a point. One is moved from pixel to pixel, so that painting allocates nothing. */
export class Quad {
  /** The index of the north-west sample. */
  corner = 0;
  east = 0.5;
  south = 0.5;

  constructor(readonly grid: SampleGrid<unknown>) {}

  moveTo(x: number, z: number): void {
    const { origin, cell, columns, rows } = this.grid;
    const across = Math.max(0, Math.min((x - origin[0]) / cell[0], columns - 1));
    const down = Math.max(0, Math.min((z - origin[1]) / cell[1], rows - 1));
    const column = Math.min(Math.floor(across), columns - 2);
    const row = Math.min(Math.floor(down), rows - 2);
    this.corner = row * columns + column;
    this.east = across - column;
    this.south = down - row;
  }

  blend(values: Float32Array): number {
    const { corner, east } = this;
    const below = corner + this.grid.columns;
    const north = values[corner] + (values[corner + 1] - values[corner]) * east;
    return north + (values[below] + (values[below + 1] - values[below]) * east - north) * this.south;
  }

  /** How fast the blend of `values` changes here, per foot. */
  slope(values: Float32Array): number {
    const { corner, grid } = this;
    const below = corner + grid.columns;
    const twist = values[below + 1] - values[below] - values[corner + 1] + values[corner];
    const east = (values[corner + 1] - values[corner] + twist * this.south) / grid.cell[0];
    const south = (values[below] - values[corner] + twist * this.east) / grid.cell[1];
    return Math.sqrt(east * east + south * south);
  }
}

/** A window of the terrain, with what painting needs worked out once a sample rather than once a pixel. */
export interface PreparedTerrain extends PackedTerrain {
  /** At each height sample: rise over run away from the north-west light. Positive ground is lit. */
  facing: Float32Array;
  /** At each height sample: the steepness of the quad to its south-east, as a share of a cliff's. */
  steepness: Float32Array;
  /** At each cover sample: the share of water round it, which stands in for depth. */
  wetness: Float32Array;
}

type Near = (east: number, south: number) => number;

function derive({ columns, rows, values }: SampleGrid<ArrayLike<number>>, compute: (near: Near) => number) {
  const derived = new Float32Array(columns * rows);
  let column = 0;
  let row = 0;
  const near: Near = (east, south) =>
    values[Math.max(0, Math.min(row + south, rows - 1)) * columns + Math.max(0, Math.min(column + east, columns - 1))];
  for (row = 0; row < rows; row++) {
    for (column = 0; column < columns; column++) derived[row * columns + column] = compute(near);
  }
  return derived;
}

const WETNESS_REACH = 2;

export function prepareTerrain(terrain: PackedTerrain): PreparedTerrain {
  const [cellX, cellZ] = terrain.heights.cell;
  const water = terrain.coverNames.indexOf('water');
  return {
    ...terrain,
    facing: derive(
      terrain.heights,
      (near) => ((near(1, 0) - near(-1, 0)) / cellX + (near(0, 1) - near(0, -1)) / cellZ) / (2 * Math.SQRT2),
    ),
    steepness: derive(terrain.heights, (near) => {
      const falling = near(1, 1) - near(0, 0);
      const rising = near(1, 0) - near(0, 1);
      return Math.hypot((falling + rising) / cellX, (falling - rising) / cellZ) / 2 / terrain.cliffGrade;
    }),
    wetness: derive(terrain.cover, (near) => {
      let wet = 0;
      for (let south = -WETNESS_REACH; south <= WETNESS_REACH; south++) {
        for (let east = -WETNESS_REACH; east <= WETNESS_REACH; east++) if (near(east, south) === water) wet++;
      }
      return wet / (2 * WETNESS_REACH + 1) ** 2;
    }),
  };
}
