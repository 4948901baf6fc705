import type { SquareCounts } from '../../proto/answers.ts';
import { FOOT, Life, type World } from '../sim/index.ts';

export function countBySquare(world: World): SquareCounts {
  const { squareSize, terrain } = world.plan;
  const { x, z, life } = world.creatures;
  const [columns, rows] = [Math.ceil(terrain.width / squareSize), Math.ceil(terrain.depth / squareSize)];
  const living = new Int32Array(columns * rows);
  for (let me = 0; me < world.totals.rows[0]; me++) {
    if (life[me] !== Life.Alive) continue;
    const column = Math.min(columns - 1, (x[me] / squareSize) | 0);
    living[Math.min(rows - 1, (z[me] / squareSize) | 0) * columns + column]++;
  }
  return { size: squareSize / FOOT, columns, rows, living: Array.from(living) };
}
