import type { SquareCounts } from '../../proto/answers.ts';
import { sumAcrossShards } from '../queries/across-shards.ts';
import { FOOT, Life, type World } from '../sim/index.ts';

function gridOfSquares({ plan: { squareSize, terrain } }: World): Omit<SquareCounts, 'living'> {
  const [columns, rows] = [Math.ceil(terrain.width / squareSize), Math.ceil(terrain.depth / squareSize)];
  return { size: squareSize / FOOT, columns, rows };
}

export function countLivingBySquare(world: World): Int32Array {
  const { squareSize } = world.plan;
  const { x, z, life } = world.creatures;
  const { columns, rows } = gridOfSquares(world);
  const living = new Int32Array(columns * rows);
  for (let me = 0; me < world.totals.rows[0]; me++) {
    if (life[me] !== Life.Alive) continue;
    const column = Math.min(columns - 1, (x[me] / squareSize) | 0);
    living[Math.min(rows - 1, (z[me] / squareSize) | 0) * columns + column]++;
  }
  return living;
}

export function countBySquare(world: World): SquareCounts {
  return { ...gridOfSquares(world), living: Array.from(sumAcrossShards(world, countLivingBySquare, undefined)) };
}
