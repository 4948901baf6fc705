import type { Browser } from 'playwright-core';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { launchChromium, SCREEN, SOON, ViewerTab } from '../support/browser.ts';
import { TestServer, TOKEN } from '../support/server.ts';

const SCENARIO = {
  squares: [2, 2],
  ecology: false,
  terrain: 'flat',
  settings: { jungleTrees: 0 },
  species: { 'blue-ox': { extends: 'mammoth', look: { figure: 'bison', color: '#2020ff' } } },
  cover: [{ kind: 'jungle', rect: [4040, 4100, 4070, 4130] }],
  creatures: [
    { name: 'ana', species: 'human', role: 'member', band: 'red', at: [4080, 4080] },
    { name: 'bo', species: 'human', role: 'member', band: 'red', at: [4070, 4070] },
    { name: 'statue', species: 'blue-ox', at: [4030, 4050], still: true },
    { name: 'herd', species: 'bison', count: 12, at: [4250, 4080], spread: 30 },
    { name: 'far', species: 'hippidion', count: 25, at: [40_000, 40_000], spread: 100 },
  ],
};
const POPULATION = 40;
/** On a busy machine, a world that is connected may well be behind. */
const CONNECTED = /^(Live|Behind)/;

let server: TestServer;
let browser: Browser;

beforeAll(async () => {
  browser = await launchChromium();
  server = await TestServer.start(SCENARIO, { workers: 1, sendRate: 7.5 });
  server.runLive();
});

afterAll(async () => {
  await browser?.close();
  await server?.close();
});

async function feetFrom(name: string, x: number, z: number): Promise<number> {
  const creature = (await (await server.get(`/api/creatures/${name}`)).json()) as { x: number; z: number };
  return Math.hypot(creature.x - x, creature.z - z);
}

describe('with the right link', () => {
  let tab: ViewerTab;
  const isBandDrawn = async () => (await tab.creatures()).some(({ inBand }) => inBand);

  beforeAll(async () => {
    tab = await ViewerTab.open(browser, `${server.url}/#token=${TOKEN}`);
    await tab.untilDrawn();
  });
  afterEach(() => expect(tab.faults).toEqual([]));
  afterAll(() => tab?.page.close());

  test('WebGL draws creatures and cover where the world has them', async () => {
    expect(await tab.renderer()).toBe('webgl');
    expect((await tab.creatures()).filter(({ inBand }) => inBand)).toHaveLength(2);
    const [oxRed, , oxBlue] = await tab.colorAt(4030, 4050);
    expect(oxBlue - oxRed).toBeGreaterThan(100);
    const [openRed] = await tab.colorAt(4030, 4115);
    const [jungleRed, jungleGreen] = await tab.colorAt(4055, 4115);
    expect(openRed).toBeGreaterThan(130);
    expect(jungleGreen).toBeGreaterThan(1.5 * jungleRed);
    await expect.poll(() => tab.hudText(), SOON).toMatch(`${POPULATION} creatures`);
  });

  test('the animals move', async () => {
    const before = new Map((await tab.creatures()).map((creature) => [creature.id, creature]));
    const furthestMoved = async () => {
      const bison = (await tab.creatures()).filter(({ species }) => species === 'bison');
      return Math.max(
        ...bison.map(({ id, x, z }) => Math.hypot(x - (before.get(id)?.x ?? x), z - (before.get(id)?.z ?? z))),
      );
    };
    await expect.poll(furthestMoved, SOON).toBeGreaterThan(3);
  });

  test('a right-click sends the band there, under a flag that goes when it arrives', async () => {
    await tab.rightClick(4105, 4095);
    expect((await tab.destination())?.x).toBeCloseTo(4105, -1);
    await expect.poll(() => feetFrom('ana', 4105, 4095), SOON).toBeLessThan(10);
    await expect.poll(() => feetFrom('bo', 4105, 4095), SOON).toBeLessThan(15);
    await expect.poll(() => tab.destination(), SOON).toBeNull();
  });

  test('dragging and the arrow keys pan', async () => {
    const start = await tab.toScreen(4080, 4080);
    await tab.page.mouse.move(500, 300);
    await tab.page.mouse.down();
    await tab.page.mouse.move(400, 300, { steps: 5 });
    await tab.page.mouse.up();
    await tab.page.keyboard.press('ArrowUp');
    const end = await tab.toScreen(4080, 4080);
    expect(end.x).toBeLessThan(start.x - 50);
    expect(end.y).toBeGreaterThan(start.y + 20);
  });

  test('zooming out gives the density of everyone, and the button leads back to the band', async () => {
    await tab.page.mouse.move(SCREEN.width / 2, SCREEN.height / 2);
    for (let turns = 0; turns < 30 && (await tab.pixelsPerFoot()) > 1 / 40; turns++) await tab.page.mouse.wheel(0, 600);
    await expect.poll(() => tab.densityTotal(), SOON).toBeGreaterThan(0);
    expect(await tab.creatures()).toEqual([]);
    await tab.page.keyboard.press('m');
    await expect.poll(() => tab.densityTotal(), SOON).toBe(POPULATION);
    await tab.page.getByRole('button', { name: 'Your band' }).click();
    await expect.poll(isBandDrawn, SOON).toBe(true);
  });

  test('a rejected order is explained', async () => {
    await tab.page.keyboard.press('m');
    await tab.rightClick(60_000, 26_000);
    expect(await tab.page.getByRole('alert').innerText()).toMatch('beyond the edge of the world');
  });

  test('it reconnects by itself', async () => {
    await tab.page.keyboard.press('b');
    // No hello is answered during the job, so the notice stays until it has been read.
    await server.server.served.runJob(async () => {
      for (const socket of server.server.app.websocketServer.clients) socket.close();
      await tab.page.getByText('Reconnecting').waitFor();
    });
    await tab.page.getByText(CONNECTED).waitFor();
    await expect.poll(isBandDrawn, SOON).toBe(true);
  });

  test('the token leaves the address bar, and survives a reload', async () => {
    expect(tab.page.url()).toMatch(/\/#at=\d+,\d+&zoom=[\d.]+$/);
    await tab.page.reload();
    await tab.page.getByText(CONNECTED).waitFor();
  });
});

test('a wrong token gets a plain explanation, and pasting the right link recovers', async () => {
  const tab = await ViewerTab.open(browser, `${server.url}/#token=stale`);
  expect(await tab.page.getByRole('alert').innerText()).toMatch(/refused this link.*token is missing or wrong/s);
  await tab.page.goto(`${server.url}/#token=${TOKEN}`);
  await tab.page.getByText(CONNECTED).waitFor();
  expect(tab.faults).toEqual([]);
  await tab.page.close();
});

test.each([
  ['player', { band: 'red' }, true],
  ['spectator', {}, false],
])("a %s's link opens the world, until it is revoked", async (_role, request, hasBand) => {
  const { url, id } = (await (await server.post('/api/admin/tokens', request)).json()) as { url: string; id: string };
  await server.post('/api/admin/pause');
  const tab = await ViewerTab.open(browser, url);
  await tab.untilDrawn();
  expect((await tab.creatures()).some(({ inBand }) => inBand)).toBe(hasBand);
  await expect.poll(() => tab.hudText(), SOON).toMatch(/\d+ creatures?/);
  expect((await tab.hudText()).includes(`${POPULATION} creatures`)).toBe(!hasBand);
  expect(tab.faults).toEqual([]);
  await server.server.served.revoke(id);
  expect(await tab.page.getByRole('alert').innerText()).toMatch(/refused this link.*revoked/s);
  await tab.page.close();
});
