import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { launchChromium, SIZES, SOON, ViewerTab } from '../support/browser.ts';
import { TOKEN } from '../support/server.ts';
import { PausedWorld } from './paused-world.ts';

let browser;
beforeAll(async () => {
  browser = await launchChromium();
});
afterAll(() => browser.close());

async function drag(tab: ViewerTab, from, to) {
  const [start, end] = [await tab.toScreen(...from), await tab.toScreen(...to)];
  const { page } = tab;
  if (tab.isTouch) {
    const session = await page.context().newCDPSession(page);
    // The finger rests before it lifts. Chromium would otherwise see a fling, and spend the next tap on stopping it.
    const now = Date.now() / 1000;
    for (const [type, touchPoints, timestamp] of [
      ['touchStart', [start], now - 2],
      ['touchMove', [end], now - 1],
      ['touchEnd', [], now],
    ])
      await session.send('Input.dispatchTouchEvent', { type, touchPoints, timestamp });
    return session.detach();
  }
  await page.mouse.move(start.x, start.y);
  await page.mouse.down();
  await page.mouse.move(end.x, end.y);
  await page.mouse.up();
}

test.each(SIZES.slice(0, 2))('on %s, an admin places, moves and removes a creature and a wall', async (_, size) => {
  const { server } = await PausedWorld.start({ creatures: [{ species: 'mammoth', at: [960, 1030], still: true }] });
  onTestFinished(() => server.close());
  const tab = await ViewerTab.open(browser, `${server.url}/#token=${TOKEN}`, size);
  onTestFinished(() => tab.page.context().close());
  await tab.untilDrawn();
  await tab.lookAt(1000, 1000, 0.5);
  await tab.use('More');
  await tab.use('Edit the world');
  const bison = async () => (await tab.creatures()).filter(({ species }) => species === 'bison');
  const near = (x, z) => [{ x: expect.closeTo(x, -0.5), z: expect.closeTo(z, -0.5) }];
  const brightness = async () => (await tab.colorAt(1000, 962)).reduce((sum, part) => sum + part);

  await tab.page.getByLabel('Species').selectOption('bison');
  await tab.pick(1000, 1000);
  await expect.poll(bison, SOON).toMatchObject(near(1000, 1000));
  await tab.expectGoodLayout('edit-place');
  await tab.use('Move');
  await tab.pick(1000, 1000);
  await tab.pick(1040, 1020);
  await expect.poll(bison, SOON).toMatchObject(near(1040, 1020));

  await tab.untilDrawn();
  const grass = await brightness();
  await tab.use('Wall');
  await drag(tab, [950, 955], [1050, 970]);
  await expect.poll(brightness, SOON).toBeLessThan(grass - 30);
  expect((await server.read('/api/terrain')).walls).toHaveLength(1);
  await tab.expectGoodLayout('edit-wall');

  await tab.use('Remove');
  await tab.page.getByText('a creature or a wall to remove it').waitFor();
  await tab.pick(1040, 1020);
  await expect.poll(bison, SOON).toEqual([]);
  await tab.pick(1000, 962);
  await expect.poll(brightness, SOON).toBe(grass);
  await tab.pick(1000, 962);
  await tab.notice('There is no creature or wall there.');
  expect(tab.faults).toEqual([]);
});
