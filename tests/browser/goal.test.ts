import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { launchChromium, SIZES, SOON, ViewerTab } from '../support/browser.ts';
import { TestServer, TOKEN } from '../support/server.ts';

const band = (name: string, at: number[]) => ({ name, species: 'human', role: 'member', band: name, count: 4, at });
const SCENARIO = {
  terrain: 'flat',
  goal: { reach: '<b>ford</b>', within: '2min' },
  zones: [{ name: '<b>ford</b>', rect: [1100, 800, 1200, 900] }],
  creatures: [band('red', [1000, 1000]), band('blue', [1150, 850])],
};

let browser: Browser;
let server: TestServer;
beforeAll(async () => {
  [browser, server] = await Promise.all([launchChromium(), TestServer.start(SCENARIO, { workers: 1 })]);
  await server.tick(15);
});
afterAll(async () => {
  await browser.close();
  await server.close();
});

async function expectGoal(token: string, size: number, words: RegExp) {
  const tab = await ViewerTab.open(browser, `${server.url}/#token=${token}`, SIZES[size][1]);
  await expect.poll(() => tab.page.getByRole('region', { name: 'Goal' }).innerText(), SOON).toMatch(words);
  await tab.expectGoodLayout(`goal-${token === TOKEN ? 'own' : 'other'}-${size}`);
  expect(tab.faults).toEqual([]);
  await tab.page.close();
}

test.each([0, 2])('a player is shown its goal, the way there and the time left, at size %i', (size) =>
  expectGoal(TOKEN, size, /^Reach <b>ford<\/b>\s+140 ft north-east · 1:59 left$/),
);

test('a spectator is shown how each band stands', async () => {
  const { token } = (await (await server.post('/api/admin/tokens')).json()) as { token: string };
  await expectGoal(token, 1, /blue\s+Won\s+red\s+1:59 left$/);
});
