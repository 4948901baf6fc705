/** Runs the creatures' planner on a Moving AI map, laid out as a scenario would lay it, for a body of a person's size. */

import { planFlatLand } from '../../../workers/land/generate.ts';
import {
  allocateTerrain,
  bare,
  FOOT,
  LAST_ATTEMPT,
  openTerrain,
  Planner,
  settingsWith,
} from '../../../workers/sim/index.ts';
import { type GridMap, readLines } from './grid-map.ts';
import { wallsOfMap } from './walls.ts';

const CELL = 4 * FOOT;
const WALL_HEIGHT = 12 * FOOT;
const BODY_RADIUS = FOOT;

type Cell = [number, number];

export interface RouteQuery {
  start: Cell;
  goal: Cell;
  /** The published shortest length, in cells. */
  optimum: number;
}

/** Reads a Moving AI scenario. The map's name may hold spaces, so the numbers are taken from the end of a row. */
export async function readRouteQueries(file: string, map: GridMap): Promise<RouteQuery[]> {
  const lines = await readLines(file);
  return lines.slice(/^version\b/i.test(lines[0].text) ? 1 : 0).map(({ text, fail }) => {
    const fields = text.split(/\s+/);
    const numbers = fields.slice(-7).map(Number);
    const [width, height, startX, startZ, goalX, goalZ, optimum] = numbers;
    const isValid = numbers.slice(0, 6).every(Number.isInteger) && optimum >= 0 && Number.isFinite(optimum);
    const expected = 'a bucket, a map, its width and height, start x and y, goal x and y, and a length';
    if (fields.length < 9 || !isValid) fail(`expected ${expected}, between tabs or spaces.`);
    if (width !== map.width || height !== map.height)
      fail(`this row is for a map of ${width} by ${height} cells, and the map given is ${map.width} by ${map.height}.`);
    const isOnMap = (x: number, z: number) => x >= 0 && x < width && z >= 0 && z < height;
    if (!isOnMap(startX, startZ) || !isOnMap(goalX, goalZ))
      fail(`the start or the goal is off the map. Cells run from 0,0 to ${width - 1},${height - 1}.`);
    return { start: [startX, startZ], goal: [goalX, goalZ], optimum };
  });
}

/** The result gives the points of a route in cells, with the start and the goal, or null if there is none. */
export function routerFor(map: GridMap): (query: RouteQuery) => Cell[] | null {
  const land = {
    ...bare(planFlatLand(map.width * CELL, map.height * CELL)),
    walls: wallsOfMap(map, 0, 0, CELL, WALL_HEIGHT),
  };
  const settings = settingsWith({});
  const planner = new Planner(openTerrain(land, allocateTerrain(land)), settings);
  const walker = { radius: BODY_RADIUS, stepsOver: settings.stepHeight };
  const centreOf = ([column, row]: Cell) => ({ x: (column + 0.5) * CELL, z: (row + 0.5) * CELL });
  return ({ start, goal }) => {
    for (let attempt = 0; attempt <= LAST_ATTEMPT; attempt++) {
      const plan = planner.plan(walker, centreOf(start), centreOf(goal), attempt);
      if ('route' in plan) return [centreOf(start), ...plan.route].map(({ x, z }) => [x / CELL, z / CELL]);
      if (plan.failure === 'unreachable') break;
    }
    return null;
  };
}

export function lengthOfRoute(route: Cell[]): number {
  return route.slice(1).reduce((sum, [x, z], index) => sum + Math.hypot(x - route[index][0], z - route[index][1]), 0);
}
