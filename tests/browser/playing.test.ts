import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { ask } from '../social/support.ts';
import { launchChromium, SIZES, SOON, ViewerTab } from '../support/browser.ts';
import { TOKEN } from '../support/server.ts';
import { member, PausedWorld, person } from './paused-world.ts';

let browser;
beforeAll(async () => {
  browser = await launchChromium();
});
afterAll(() => browser.close());

async function start(scenario) {
  const world = await PausedWorld.start(scenario);
  onTestFinished(() => world.server.close());
  return world;
}

async function open(link, size) {
  const tab = await ViewerTab.open(browser, link, size);
  onTestFinished(() => tab.page.context().close());
  return tab;
}

async function enter(tab: ViewerTab, label, text, button) {
  await tab.page.getByRole('textbox', { name: label }).fill(text);
  await tab.use(tab.page.getByRole('button', { name: button, exact: true }));
}

async function openSheet(tab: ViewerTab, name) {
  if (!(await tab.page.getByRole('button', { name, exact: true }).isVisible())) await tab.use('More');
  await tab.use(name);
}

async function pressLandmark(tab: ViewerTab, title) {
  const find = async () =>
    (await tab.page.evaluate(() => steppe.landmarks())).find((one) => one.title.startsWith(title));
  await expect.poll(find, SOON).toBeDefined();
  const { x, y } = await find();
  await (tab.isTouch ? tab.page.touchscreen.tap(x, y) : tab.page.mouse.click(x, y));
}

const MARKUP = '<img src=x onerror=alert(1)>';

test.each(SIZES.slice(0, 2))(
  'on %s, a stranger joins, tracks, camps, takes a quest, and comes back',
  async (_, size) => {
    const world = await start({
      hoards: true,
      settings: { startingMeat: 100, campBuildTime: 1, talkTime: 1 },
      creatures: [
        member('ana', [20_000, 20_000]),
        { species: 'hippidion', count: 3, spread: 10, at: [5000, 5000] },
        { species: 'bison', count: 3, spread: 10, at: [7500, 5000] },
        person('sentry', 'guard', [5000, 9000]),
      ],
    });
    const { server } = world;
    const { url } = await ask(server, 'POST', 'admin/tokens', { role: 'join', uses: 1 });
    const tab = await open(url, size);
    const { page } = tab;
    await enter(tab, 'Name your band', 'RED', 'Join');
    await page.getByText('There is already a band "red"').waitFor();
    await tab.expectPanelsApart();
    await enter(tab, 'Name your band', MARKUP, 'Join');
    await tab.panel('Party').getByText(`Band ${MARKUP}`).waitFor();
    await world.step(tab, 30);
    await tab.expectGoodLayout('joined');

    const tracking = await world.stepAfter(tab, () => pressLandmark(tab, 'Bison tracks'));
    expect(tracking).toMatchObject({ activity: 'track', sign: expect.any(String), to: 'all' });
    if (tab.isTouch) await tab.use('Signs');
    await page.getByRole('button', { name: /^Bison tracks/, pressed: true }).waitFor();
    await tab.expectGoodLayout('signs');
    await world.stepAfter(tab, () => tab.use('Make camp here'));
    await world.step(tab, 60);

    const [lead] = (await tab.creatures()).filter(({ inBand }) => inBand);
    await tab.pick(lead.x, lead.z);
    await world.stepAfter(tab, () => enter(tab, 'A new name', 'Oona <b>', 'Rename'));
    await tab.panel('Oona <b>').waitFor();
    await tab.use('Close');
    await page.keyboard.press('e');
    const spawn = (entry) => ask(server, 'POST', 'admin/spawn', { ...entry, still: true });
    await spawn(person('elder', 'neutral', [lead.x + 25, lead.z + 25]));
    await world.step(tab, 1);
    await world.stepAfter(tab, () => tab.command(lead.x + 25, lead.z + 25));
    await world.step(tab, 120);
    const { at } = await world.stepAfter(tab, () => pressLandmark(tab, 'Quest'));
    expect(Math.hypot(at[0] - 5000, at[1] - 9000), 'short of the guards').toBeCloseTo(180, 0);
    await world.step(tab, 150);
    await tab.expectGoodLayout('quest');
    const home = await world.stepAfter(tab, () => pressLandmark(tab, 'Camp'));
    expect(Math.hypot(home.at[0] - lead.x, home.at[1] - lead.z)).toBeLessThan(30);

    await ask(server, 'POST', 'admin/announce', { text: `${MARKUP} Ten minutes` });
    await tab.panel('Announcement').getByText(`${MARKUP} Ten minutes`).waitFor();
    await tab.expectGoodLayout('announcement');
    await tab.use('Got it');
    await openSheet(tab, 'Chronicle');
    await tab.use(page.getByRole('button', { name: /first camp/ }));
    await expect.poll(() => tab.offCentre({ x: home.at[0], z: home.at[1] }), SOON).toBeLessThan(60);
    await tab.expectGoodLayout('chronicle');
    await openSheet(tab, 'Standings');
    await tab.panel('Standings').getByText(MARKUP).waitFor();
    await tab.expectGoodLayout('standings');

    // The link is used up, but the device remembers the band.
    await page.goto(url);
    await expect.poll(() => server.server.served.clients.size, SOON).toBe(0);
    await ask(server, 'POST', 'admin/bands', { name: 'gold' });
    await page.getByText('This link has been used up').waitFor();
    await tab.use('Back to the band');
    await tab.panel('While you were away').getByText('Band gold came to the steppe.').waitFor();
    await tab.expectGoodLayout('away');
    expect(await page.locator('#hud :is(img, b b)').count()).toBe(0);
    expect(tab.faults.filter((fault) => !/status of (409|410)/.test(fault))).toEqual([]);
  },
);

test('on a phone, the host sees who is on, announces, makes a link and removes a band', async () => {
  const { server } = await start({
    creatures: [member('ana', [1000, 1000]), member('cai', [2000, 1000], { band: 'a/b?' })],
  });
  const player = await server.join({ token: await server.tokenFor(encodeURIComponent('a/b?')) });
  const announced = new Promise((resolve) => player.client.on('announcement', resolve));
  const tab = await open(`${server.url}/#token=${TOKEN}`, SIZES[1][1]);
  await openSheet(tab, 'Players');
  const row = tab.page.getByRole('listitem', { name: 'a/b?' });
  await row.getByText('on now').waitFor();
  await enter(tab, 'Tell everyone', 'Supper', 'Announce');
  expect(await announced).toMatchObject({ text: 'Supper' });
  await enter(tab, 'How many', '3', 'Make link');
  const [, token] = (await tab.page.getByRole('textbox', { name: 'Open link' }).inputValue()).split('#token=');
  expect((await ask(server, 'GET', 'join', undefined, token)).usesLeft).toBe(3);
  player.client.close();
  await row.getByText(/seen \d+ s ago/).waitFor();
  await tab.use(row.getByRole('button', { name: 'Remove' }));
  await tab.expectGoodLayout('host');
  await tab.use('Remove it');
  await row.waitFor({ state: 'detached' });
  expect([(await server.read('/api/world')).bands, tab.faults]).toEqual([['red'], []]);
});
