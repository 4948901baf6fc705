import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readGridMap } from '../../../services/scenario/obstacles/grid-map.ts';
import { lengthOfRoute, readRouteQueries, routerFor } from '../../../services/scenario/obstacles/map-routes.ts';
import { scratch, steppe } from '../../support/built.ts';
import { gridDistances, keepsClear } from '../../support/maps.ts';
import { hasOutsideData, OUTSIDE_DATA } from '../../support/outside-data.ts';
import { apart, Scene, seconds } from '../../support/scene.ts';

const MAPS = ['den520d', 'AR0011SR', '16room_000', 'Berlin_0_256'];

async function published(name) {
  const file = join(OUTSIDE_DATA, 'paths', `${name}.map`);
  const map = await readGridMap(file);
  return { file, map, queries: await readRouteQueries(`${file}.scen`, map) };
}

describe.skipIf(!hasOutsideData('paths')).each(MAPS)('on the Moving AI map %s', (name) => {
  it('solves every row, clear of the walls and within 5% of the published length', async () => {
    const { map, queries } = await published(name);
    const findRoute = routerFor(map);
    expect(queries.length).toBe(200);
    for (const query of queries) {
      const route = findRoute(query);
      expect([route[0], route.at(-1)]).toEqual(
        [query.start, query.goal].map((cell) => cell.map((value) => value + 0.5)),
      );
      expect(keepsClear(map, route)).toBe(true);
      expect(lengthOfRoute(route)).toBeLessThanOrEqual(1.05 * query.optimum + 0.01);
    }
  });

  it('has band members walk 25 of the routes and arrive', async () => {
    const { file, queries } = await published(name);
    const feet = (cell) => cell.map((value) => 1000 + 4 * value + 2);
    const chosen = queries.filter((_, row) => row % 8 === 7);
    const scene = await Scene.of({
      walls: [{ map: file, at: [1000, 1000], cell: 4 }],
      creatures: chosen.map(({ start }, row) => ({
        name: `w${row}`,
        species: 'human',
        role: 'member',
        band: `b${row}`,
        at: feet(start),
      })),
      orders: chosen.map(({ goal }, row) => ({ band: `b${row}`, do: 'goto', at: feet(goal) })),
    });
    scene.run(seconds(400));
    chosen.forEach(({ goal, optimum }, row) => {
      const [x, z] = feet(goal);
      const done = scene.eventsOf('order', `w${row}`).at(-1);
      expect(done.status).toBe('done');
      expect(apart(scene.get(`w${row}`), { x, z })).toBeLessThan(3);
      // At 10 ft a second, with time for turning and for passing the others.
      expect(done.tick / 15).toBeLessThan((1.2 * optimum * 4) / 10 + 4);
    });
  });
});

describe('on random maps', () => {
  const SIDE = 24;
  const cell = fc.tuple(fc.nat(SIDE - 1), fc.nat(SIDE - 1));
  const maps = fc
    .array(fc.nat(99), { minLength: SIDE * SIDE, maxLength: SIDE * SIDE })
    .chain((rolls) =>
      fc.integer({ min: 10, max: 45 }).map((share) => Uint8Array.from(rolls, (roll) => +((roll * 37) % 100 < share))),
    )
    .map((blocked) => ({ width: SIDE, height: SIDE, blocked }));

  it('finds a route exactly where a grid search does, never between two cells that touch at a corner', () => {
    const found = { routes: 0, none: 0 };
    fc.assert(
      fc.property(maps, cell, fc.array(cell, { minLength: 8, maxLength: 8 }), (map, start, goals) => {
        map.blocked[start[1] * SIDE + start[0]] = 0;
        const distances = gridDistances(map, start);
        const findRoute = routerFor(map);
        for (const goal of goals) {
          const optimum = distances[goal[1] * SIDE + goal[0]];
          const route = findRoute({ start, goal, optimum });
          expect(route !== null).toBe(optimum < Infinity);
          found[route ? 'routes' : 'none']++;
          if (!route) continue;
          expect(keepsClear(map, route)).toBe(true);
          expect(lengthOfRoute(route)).toBeLessThanOrEqual(1.05 * optimum + 0.01);
        }
      }),
      { seed: 3, numRuns: 200 },
    );
    expect(Math.min(found.routes, found.none)).toBeGreaterThan(300);
  });

  it('gives the same route whatever it was asked before', () => {
    fc.assert(
      fc.property(maps, fc.array(fc.tuple(cell, cell), { minLength: 6, maxLength: 6 }), (map, pairs) => {
        const used = routerFor(map);
        for (const [start, goal] of pairs)
          expect(used({ start, goal, optimum: 0 })).toEqual(routerFor(map)({ start, goal, optimum: 0 }));
      }),
      { seed: 4, numRuns: 40 },
    );
  });
});

describe('steppe route', () => {
  const MAP = 'type octile\nheight 3\nwidth 5\nmap\n..@.@\n.T.@.\n...@.\n';
  const SCEN = 'version 1\n0\tmy map.map\t5\t3\t0\t0\t2\t1\t5\n0\tm\t5\t3\t0\t0\t3\t0\t0\n';
  const ask = (map, scen) => {
    const file = scratch();
    return steppe('route', file('m.MAP', map), '--scen', file('m.scen', scen), '--json');
  };

  it('prints a route a row, or null, and reads untidy files like clean ones', async () => {
    const untidy = (text) => `\ufeff${text.replaceAll('\n', ' \r\n\r\n')}`;
    const [clean, other] = await Promise.all([
      ask(MAP, SCEN),
      ask(untidy(MAP.replace('height ', 'HEIGHT\t')), untidy(SCEN.replaceAll('\t', '  '))),
    ]);
    const { routes } = JSON.parse(clean.stdout);
    expect([routes[0][0], routes[0].at(-1), routes[1]]).toEqual([[0.5, 0.5], [2.5, 1.5], null]);
    expect(JSON.parse(other.stdout).routes).toEqual(routes);
  });

  it.each([
    [MAP.slice(0, -6), SCEN, 'm.MAP:6: the header promises 3 rows, and there are 2'],
    [MAP.replace('T', 'x'), SCEN, 'm.MAP:6: column 2 has "x"'],
    [MAP.replace('5', '99999999'), SCEN, 'm.MAP:3: give the width as a whole number'],
    [SCEN, MAP, 'is not a Moving AI map'],
    [MAP, SCEN.replace('5\t3', '9\t9'), 'm.scen:2: this row is for a map of 9 by 9'],
    [MAP, SCEN.replace('2\t1', '7\t1'), 'is off the map'],
  ])('refuses a bad file by line and cause (%#)', async (map, scen, message) => {
    expect(await ask(map, scen)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  });
});
