import type { Rect } from '../terrain/rect.ts';
import type { Point } from '../terrain/terrain.ts';
import { sideOfLine } from './search.ts';

/** The shortest line from `start` to `goal` through the doors, as its bends and then the goal. */
export function straighten(start: Point, doors: Rect[], goal: Point): Point[] {
  const gates = [...doors, { x0: goal.x, z0: goal.z, x1: goal.x, z1: goal.z }];
  const bends: Point[] = [];
  let apex = start;
  // The view from the apex narrows gate by gate. When one edge would cross the other, the line bends there.
  let [left, right] = [apex, apex];
  let [leftGate, rightGate] = [-1, -1];
  const sideOf = (edge: Point, x: number, z: number) => sideOfLine(apex.x, apex.z, edge.x, edge.z, x, z);
  const bendAt = (corner: Point, gate: number) => {
    bends.push(corner);
    apex = left = right = corner;
    leftGate = rightGate = gate;
    return gate;
  };
  for (let index = 0; index < gates.length; index++) {
    const { x0, z0, x1, z1 } = gates[index];
    const isApexInGate = (apex.x - x0) * (apex.x - x1) <= 0 && (apex.z - z0) * (apex.z - z1) <= 0;
    if (isApexInGate && left === apex && right === apex) continue;
    if (sideOf(right, x1, z1) <= 0) {
      if (sideOf(left, x1, z1) < 0) {
        index = bendAt(left, leftGate);
        continue;
      }
      [right, rightGate] = [{ x: x1, z: z1 }, index];
    }
    if (sideOf(left, x0, z0) >= 0) {
      if (sideOf(right, x0, z0) > 0) {
        index = bendAt(right, rightGate);
        continue;
      }
      [left, leftGate] = [{ x: x0, z: z0 }, index];
    }
  }
  return [...bends, goal];
}
