import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Browser } from 'playwright-core';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import type { CreatureAnswer } from '../../proto/answers.ts';
import { Playback } from '../../services/host/playback.ts';
import { blueprintOf } from '../../services/scenario/load.ts';
import { createStoredWorld } from '../../services/store/create.ts';
import { originOf } from '../../services/store/origin.ts';
import { recover } from '../../services/store/recover.ts';
import { WorldStore } from '../../services/store/sqlite/world-store.ts';
import { WorldPool } from '../../workers/pool/pool.ts';
import { launchChromium, SOON, ViewerTab } from '../support/browser.ts';
import { TestServer, TOKEN } from '../support/server.ts';

const MARKUP = '<img onerror=alert(1) src=x>';
const SCENARIO = {
  terrain: 'flat',
  species: { 'blue-ox': { extends: 'mammoth', look: { figure: 'bison', color: '#2020ff' } } },
  creatures: [
    { name: MARKUP, species: 'human', role: 'member', band: 'red', at: [1000, 1000], still: true },
    { name: 'statue', species: 'blue-ox', at: [1000, 900], still: true },
    { name: 'wolf', species: 'dire-wolf', at: [9000, 9000], hungry: true, heading: 90 },
    { name: 'mare', species: 'hippidion', at: [9190, 9000], heading: 90 },
  ],
};

const folder = mkdtempSync(join(tmpdir(), 'steppe-'));
let browser: Browser;
let server: TestServer;
let tab: ViewerTab;
let link: string;
let store: WorldStore | undefined;

const look = (name: string) => server.read<CreatureAnswer>(`/api/creatures/${name}`);
const status = () => tab.page.locator('.state').innerText();
const isStatueShown = async () => {
  const [red, , blue] = await tab.colorAt(1000, 900);
  return blue - red > 100;
};

beforeAll(async () => {
  const blueprint = await blueprintOf(SCENARIO);
  const pool = await WorldPool.create(blueprint, 1);
  await createStoredWorld(folder, originOf('test', blueprint), pool).finally(() => pool.close());
  [browser, server] = await Promise.all([launchChromium(), TestServer.stored(folder)]);
  await server.tick(10);
  await server.post('/api/admin/pause');
  tab = await ViewerTab.open(browser, `${server.url}/#token=${TOKEN}`, {
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  await tab.untilDrawn();
});
afterEach(() => expect(tab.faults).toEqual([]));
afterAll(async () => {
  await browser?.close();
  await server?.close();
  store?.close();
  rmSync(folder, { recursive: true });
});

test('a click inspects a creature, and a name with markup in it stays text', async () => {
  await tab.click(1000, 1000);
  await tab.panel(MARKUP).getByText('Keeps still', { exact: true }).waitFor();
  expect(await tab.panel('Party').innerText()).toContain(MARKUP);
  expect(await tab.page.locator('img').count()).toBe(0);
});

test('the picture comes back after the WebGL context is lost', async () => {
  await tab.press('Escape');
  const context = await tab.page.evaluateHandle(() =>
    document.querySelector('canvas')?.getContext('webgl2')?.getExtension('WEBGL_lose_context'),
  );
  await context.evaluate((extension) => extension?.loseContext());
  await tab.page.getByText('took the graphics away').waitFor();
  await context.evaluate((extension) => extension?.restoreContext());
  await expect.poll(isStatueShown, SOON).toBe(true);
  const [red, green, blue] = await tab.colorAt(1100, 900);
  expect(Math.min(red, green) - blue).toBeGreaterThan(30);
});

test('a hidden tab is sent no creatures, and has them again when it is shown', async () => {
  const setHidden = (value: boolean) =>
    tab.page.evaluate((hidden) => {
      Object.defineProperty(document, 'hidden', { value: hidden, configurable: true });
      document.dispatchEvent(new Event('visibilitychange', { bubbles: true }));
    }, value);
  await setHidden(true);
  await expect.poll(() => tab.creatures(), SOON).toEqual([]);
  await setHidden(false);
  await expect.poll(() => tab.creatures(), SOON).toHaveLength(2);
});

test('the next hunt is found and followed, with the winning rule lit', async () => {
  await tab.press('n');
  const inspector = tab.panel('Wolf');
  expect(await inspector.locator('[aria-current=true]').innerText()).toMatch('Sees prey');
  expect(await inspector.innerText()).toMatch(
    /Any reflex\s+no.*Hungry\s+yes, so read on.*Searches for prey.*looking for food/s,
  );
  const before = await look('wolf');
  await server.post('/api/admin/step', { ticks: 30 });
  const after = await look('wolf');
  expect(after.x - before.x).toBeGreaterThan(20);
  await expect.poll(() => tab.offCentre(after), SOON).toBeLessThan(1);
});

test('a copied link holds the place, zoom and creature but no token, and leads back there', async () => {
  await tab.press('k');
  await tab.page.getByText('Link copied').waitFor();
  link = await tab.page.evaluate(() => navigator.clipboard.readText());
  expect(link).toMatch(/\/#at=\d+,\d+&zoom=[\d.]+&follow=3$/);
  const scale = await tab.pixelsPerFoot();

  await tab.press('Escape', 'm');
  await expect.poll(() => tab.page.url(), SOON).toMatch(/at=13200,13200&zoom=[\d.]+$/);
  await tab.page.goto(link);
  await tab.panel('Wolf').waitFor();
  expect(await tab.pixelsPerFoot()).toBeCloseTo(scale, 1);
  await expect.poll(async () => tab.offCentre(await look('wolf')), SOON).toBeLessThan(1);
});

test('a bad link is explained', async () => {
  await tab.page.goto(`${server.url}/#at=here&follow=999`);
  await tab.page.getByText('Part of this link makes no sense').waitFor();
  await tab.page.getByText('not in the world now').waitFor();
});

test('an admin steps and sets the speed, and reads the charts and the keys', async () => {
  // The server answers nothing during the job, so all but the first press come while another is under way.
  await server.server.served.runJob(() => tab.press('.', '.', '.', ']', ']', ']', '['));
  await tab.page.getByText('tick 43').waitFor();
  await expect.poll(() => server.server.served.pace.speed, SOON).toBe(4);
  await tab.press('h');
  await tab.page.locator('.chart canvas').waitFor();
  await expect
    .poll(() => tab.panel('Populations').innerText(), SOON)
    .toMatch(/dire wolf\s+1.*A tick takes.*worker 1\s+100%/s);
  await tab.press('?');
  expect(await tab.panel('Keys and gestures').innerText()).toMatch(/Orders\s+O.*Pause or resume\s+P/s);
  await tab.expectPanelsApart();
  await tab.press('Escape');
});

test('a species that is added while it watches is drawn', async () => {
  await tab.page.goto(`${server.url}/#at=1000,900&zoom=0.5`);
  await server.post('/api/admin/species/red-ox', { extends: 'mammoth', look: { figure: 'bison', color: '#ff2020' } });
  await server.post('/api/admin/spawn', { species: 'red-ox', at: [1060, 900], still: true });
  await expect.poll(() => tab.colorAt(1060, 900).then(([red, green]) => red - green), SOON).toBeGreaterThan(100);
});

/** While the server stops and nothing listens, the browser logs each attempt. No other error may come of it. */
async function restartAs(start: (port: number) => Promise<TestServer>): Promise<void> {
  const { port } = server.server;
  await server.close();
  await expect.poll(status, SOON).toMatch('Reconnecting');
  server = await start(port);
  await expect.poll(status, SOON).not.toMatch('Reconnecting');
  expect(tab.faults.splice(0).filter((fault) => !/WebSocket connection|net::ERR_|status of 503/.test(fault))).toEqual(
    [],
  );
}

test('after a restart of the server it comes back by itself, still following', async () => {
  await tab.page.goto(link);
  await tab.panel('Wolf').waitFor();
  await restartAs((port) => TestServer.stored(folder, { port }));
  await server.tick(4);
  const wolf = await look('wolf');
  await expect.poll(() => tab.offCentre(wolf), SOON).toBeLessThan(1);
});

test('a replay seeks on its timeline, steps both ways, and says where history ends', async () => {
  const [end, last] = [await look('wolf'), server.pool.world.tick];
  await restartAs((port) => {
    const opened = WorldStore.open(folder, { readOnly: true });
    store = opened;
    const remake = async (tick = 0) => (await recover(folder, opened, 1, { tick })).pool;
    return TestServer.start(SCENARIO, { workers: 1, port, remake, playback: new Playback(opened) });
  });
  await tab.press('p');
  await expect.poll(status, SOON).toBe('Paused');
  const timeline = tab.page.getByRole('slider', { name: 'Timeline' });
  await timeline.waitFor();
  await server.server.served.runJob(async () => {
    for (const key of ['ArrowRight', 'ArrowRight', 'End']) await timeline.press(key);
  });
  await tab.untilTick(last);
  await expect.poll(() => tab.offCentre(end), SOON).toBeLessThan(1);
  await tab.page.getByText(`tick ${last}`).waitFor();
  await server.server.served.runJob(() => tab.press(',', ',', ',', ',', '.'));
  await tab.untilTick(last - 3);
  await tab.press('.', '.');
  await tab.untilTick(last - 1);
  await tab.page.getByRole('button', { name: 'Step', exact: true }).click();
  await tab.untilTick(last);
  await tab.press('p');
  await expect.poll(status, SOON).not.toBe('Paused');
  await server.tick();
  await expect.poll(status, SOON).toBe('Paused at the end of history');
});
