import type { Browser } from 'playwright-core';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import type { PropShape, TerrainWindow } from '../../proto/terrain.ts';
import { launchChromium, ViewerTab } from '../support/browser.ts';
import { TestServer, TOKEN } from '../support/server.ts';

const [X, Z] = [9216, 9216];
const SCENARIO = {
  seed: 3,
  settings: { rocks: 0.5, loneTrees: 0.5 },
  cover: [{ kind: 'tall-grass', rect: [X - 300, Z - 300, X + 300, Z + 300] }],
  walls: [
    { rect: [X - 10, Z - 12, X + 10, Z - 8], height: 12 },
    { rect: [X - 10, Z + 8, X + 10, Z + 14], height: 2 },
  ],
  creatures: [{ name: 'ana', species: 'human', role: 'member', band: 'red', at: [X, Z], still: true }],
};

let server: TestServer;
let browser: Browser;
let tab: ViewerTab;
let terrain: TerrainWindow;

beforeAll(async () => {
  browser = await launchChromium();
  server = await TestServer.start(SCENARIO, { workers: 1, lockstep: true });
  terrain = (await (await server.get(`/api/terrain?rect=${[X - 20, Z - 48, X + 90, Z + 44]}`)).json()) as TerrainWindow;
  tab = await ViewerTab.open(browser, `${server.url}/#token=${TOKEN}`, { deviceScaleFactor: 1 });
  await tab.untilDrawn();
  await tab.zoomInTo(4, X, Z);
});
afterEach(() => expect(tab.faults).toEqual([]));
afterAll(async () => {
  await browser?.close();
  await server?.close();
});

/** Grass and leaves are green. Stone and bark are not. */
async function looksAt(x: number, z: number): Promise<string> {
  const [red, green, blue] = await tab.colorAt(x, z);
  if (green > red + 4 && green > blue + 15) return 'green';
  if (red > 1.6 * blue) return 'brown';
  return red > 190 ? 'pale' : red > 135 ? 'grey' : 'dark';
}

function first(kind: PropShape['kind']): PropShape {
  const prop = terrain.props?.find((candidate) => candidate.kind === kind);
  if (!prop) throw new Error(`The scenario has no ${kind} in view.`);
  return prop;
}

test('a wall and a low step are drawn to their edges across a seam of tiles, and look different', async () => {
  const [wall, step] = terrain.walls ?? [];
  for (const [{ rect }, look] of [
    [wall, 'dark'],
    [step, 'pale'],
  ] as const) {
    const [x0, z0, x1, z1] = rect;
    expect([await looksAt(x0 + 0.7, z0 + 0.7), await looksAt(x1 - 0.7, z1 - 0.7)]).toEqual([look, look]);
    expect([await looksAt(x0 - 0.8, z0 + 2), await looksAt(x1 + 0.8, z0 - 0.8)]).toEqual(['green', 'green']);
  }
});

test('a trunk is drawn where the server says, at its radius', async () => {
  const { x, z, radius } = first('tree');
  expect(await looksAt(x, z)).toBe('brown');
  expect([await looksAt(x - radius - 0.7, z), await looksAt(x + radius + 0.7, z)]).toEqual(['green', 'green']);
});

test('a rock is drawn where the server says, at its radius', async () => {
  const { x, z, radius } = first('rock');
  for (const east of [-0.6, 0, 0.6]) expect(await looksAt(x + east * radius, z)).toMatch(/grey|pale|dark/);
  expect([await looksAt(x - radius - 0.7, z), await looksAt(x, z - radius - 0.7)]).toEqual(['green', 'green']);
});

test('the legend names them', async () => {
  await tab.press('l');
  expect(await tab.hudText()).toMatch(/tree\s+rock\s+shelter\s+wall\s+low step/);
});
