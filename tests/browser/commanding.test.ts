import { readFileSync } from 'node:fs';
import type { Browser } from 'playwright-core';
import { afterAll, afterEach, beforeAll, expect, onTestFinished, test } from 'vitest';
import { parse } from 'yaml';
import type { CreatureAnswer } from '../../proto/answers.ts';
import { launchChromium, SOON, ViewerTab } from '../support/browser.ts';
import { proxyUnder } from '../support/proxy.ts';
import { TestServer } from '../support/server.ts';

const AMBUSH = parse(readFileSync(new URL('../../content/scenarios/ambush.yaml', import.meta.url), 'utf8'));
const NAMES = ['ana', 'bo', 'cai', 'dee', 'eli', 'fen'];
const GRASS_EDGE = 5388;
const POSTS = [5000, 4986, 5014, 4972, 5028, 5042];

let browser: Browser;
let server: TestServer;
let token: string;
let tab: ViewerTab;

beforeAll(async () => {
  [browser, server] = await Promise.all([launchChromium(), TestServer.start(AMBUSH, { workers: 1 })]);
  await server.post('/api/admin/pause');
  token = await server.tokenFor('red');
});
afterEach(async () => {
  expect(tab.faults).toEqual([]);
  await tab.page.close();
});
afterAll(async () => {
  await browser?.close();
  await server?.close();
});

const look = (name: string) => server.read<CreatureAnswer>(`/api/creatures/${name}`);

/** The world is paused, so the test alone decides when it moves. */
async function step(ticks: number): Promise<void> {
  const { tick } = (await (await server.post('/api/admin/step', { ticks })).json()) as { tick: number };
  await tab.untilTick(tick);
}

/** Orders that have been given in the viewer must reach the server before the tick that is to take them. */
async function stepAfter(orders: number, giving: () => Promise<void>): Promise<void> {
  let heard = 0;
  const count = (message: Buffer) => {
    if (JSON.parse(String(message)).type === 'order') heard++;
  };
  const sockets = [...server.server.app.websocketServer.clients];
  for (const socket of sockets) socket.on('message', count);
  await giving();
  await expect.poll(() => heard, SOON).toBe(orders);
  for (const socket of sockets) socket.off('message', count);
  await step(1);
}

async function nearestHorse() {
  const all = await tab.creatures();
  const band = all.filter(({ inBand }) => inBand);
  return all
    .filter(({ inBand }) => !inBand)
    .map((horse) => ({ ...horse, range: Math.min(...band.map(({ x, z }) => Math.hypot(x - horse.x, z - horse.z))) }))
    .sort((a, b) => a.range - b.range)
    .at(0);
}

test('a player behind a proxy plays the ambush from start to kill with mouse and keyboard', async () => {
  const proxy = await proxyUnder('/games/steppe', server.server.port);
  onTestFinished(proxy.close);
  tab = await ViewerTab.open(browser, `${proxy.url}/#token=${token}&at=5380,5000&zoom=0.5`);
  await tab.untilDrawn();
  await tab.panel('Party').waitFor();
  const party = tab.panel('Party');
  expect(await tab.creatures()).toHaveLength(6);
  const foggedOverSeen = async () => (await tab.colorAt(5162, 5120))[0] / (await tab.colorAt(5330, 5060))[0];
  await expect.poll(foggedOverSeen, SOON).toBeLessThan(0.8);

  await stepAfter(9, async () => {
    await tab.press('u', 'c', 'o');
    expect(await tab.page.getByRole('menuitem').first().innerText()).toMatch('Everyone');
    await tab.press('Enter', 'm', 'o', '1', 'g');
    await tab.click(GRASS_EDGE, POSTS[0]);
    for (let place = 1; place < POSTS.length; place++) {
      await tab.press(String(place + 1));
      await tab.rightClick(GRASS_EDGE, POSTS[place]);
    }
    await tab.press('Escape', 'o', 'Enter');
    await tab.page.getByRole('checkbox', { name: 'Hold it until the signal' }).check();
    await tab.page.getByRole('menuitem', { name: 'Sneak attack' }).click();
    await tab.page.getByRole('button', { name: 'Whichever is closest' }).click();
  });
  await expect.poll(() => party.getByText('On signal: sneak attack').count(), SOON).toBe(6);
  await step(900);
  await expect.poll(() => party.getByText('In place').count(), SOON).toBe(6);
  expect(Math.abs((await look('dee')).z - POSTS[3])).toBeLessThan(4);

  for (let range = Infinity; range > 20; range = (await nearestHorse())?.range ?? Infinity) {
    expect(server.pool.world.tick).toBeLessThan(9000);
    // A horse walks 0.4 ft a tick, so none gets much nearer than 20 ft in a step.
    await step(Math.min(300, Math.ceil((range - 15) / 0.4)));
  }
  await expect.poll(() => tab.probe('cones'), SOON).toBeGreaterThan(0);
  expect(await party.getByText('exposed').count()).toBe(0);

  await stepAfter(1, () => tab.press('g'));
  let missiles = 0;
  const kill = tab.panel('Nearby events').getByText(/killed a hippidion/);
  for (let steps = 0; (await tab.creatures()).every(({ alive }) => alive); steps++) {
    expect(steps).toBeLessThan(60);
    await step(missiles > 0 ? 10 : 3);
    missiles += (await tab.probe('missiles')) ?? 0;
  }
  await kill.first().waitFor();
  expect(missiles).toBeGreaterThan(0);
  expect(await tab.probe('soundsPlayed')).toBeGreaterThan(0);
}, 300_000);

test('a box selects, the lead changes, one follows another, and a thief is answered', async () => {
  await regroup();
  const band = await Promise.all(NAMES.map(look));
  const [ana] = band;
  tab = await ViewerTab.open(browser, `${server.url}/#token=${token}&at=${ana.x},${ana.z}&zoom=0.5`);
  await tab.untilDrawn();
  await tab.panel('Party').waitFor();
  const party = tab.panel('Party');
  const [from, to] = [await tab.toScreen(ana.x - 80, ana.z - 100), await tab.toScreen(ana.x + 80, ana.z + 100)];
  await tab.page.keyboard.down('Shift');
  await tab.page.mouse.move(from.x, from.y);
  await tab.page.mouse.down();
  await tab.page.mouse.move(to.x, to.y, { steps: 2 });
  await tab.page.mouse.up();
  await tab.page.keyboard.up('Shift');
  expect(await party.locator('.member[aria-pressed=true]').count()).toBe(6);
  expect(await tab.offCentre(ana)).toBeLessThan(2);

  await stepAfter(2, () => tab.press('2', 'q', 'Escape', 'o', '3', 'f', '1'));
  await expect.poll(() => party.innerText(), SOON).toMatch(/Bo\s+lead.*Cai.*Follow.*Dee/s);

  const lead = await look('bo');
  await server.post('/api/admin/spawn', { species: 'human', role: 'thief', at: [lead.x + 6, lead.z + 3] });
  await step(45);
  await stepAfter(1, () => tab.page.getByRole('button', { name: 'Hand it over' }).click());
  await party.getByText(/^0 meat/).waitFor();
  expect(await tab.page.getByRole('alertdialog').count()).toBe(0);
});

/** Puts the band in open ground, out of whatever an earlier test left it doing. */
async function regroup(): Promise<void> {
  const player = await server.join({ token });
  void player.client.order({ do: 'as-you-were' });
  void player.client.order({ do: 'goto', at: [5480, 5000] });
  await player.settle();
  await server.post('/api/admin/step', { ticks: 400 });
  await server.dismissVisitors();
}

test('on a phone, a tap inspects, a long press sends, a pinch zooms, and all fits', async () => {
  const ana = await look('ana');
  const phone = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
  tab = await ViewerTab.open(browser, `${server.url}/#token=${token}&at=${ana.x},${ana.z}&zoom=0.2`, phone);
  await tab.untilDrawn();
  await tab.panel('Party').waitFor();
  const session = await tab.page.context().newCDPSession(tab.page);
  // With times of their own, touches mean the same however slowly they are delivered.
  const start = Date.now() / 1000;
  const touch = (type: 'touchStart' | 'touchMove' | 'touchEnd', second: number, ...xs: number[]) =>
    session.send('Input.dispatchTouchEvent', {
      type,
      timestamp: start + second,
      touchPoints: xs.map((x, id) => ({ x, y: 180, id })),
    });

  await touch('touchStart', 0, 180);
  await touch('touchEnd', 0.05);
  await tab.panel('Ana').waitFor();
  await stepAfter(1, async () => {
    await touch('touchStart', 1, 30);
    await touch('touchEnd', 2);
  });
  await expect.poll(async () => (await tab.destination())?.x, SOON).toBeCloseTo(ana.x - 30, -1);

  await touch('touchStart', 3, 160, 200);
  for (const spread of [30, 45, 60]) await touch('touchMove', 3 + spread / 100, 180 - spread, 180 + spread);
  await touch('touchEnd', 4);
  await expect.poll(() => tab.pixelsPerFoot(), SOON).toBeGreaterThan(7);
  await tab.expectPanelsApart();
});
