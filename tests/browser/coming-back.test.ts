import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { launchChromium, SIZES, SOON, ViewerTab } from '../support/browser.ts';
import { member, PausedWorld } from './paused-world.ts';

const [, SMALL_PHONE] = SIZES[2];

let browser;
beforeAll(async () => {
  browser = await launchChromium();
});
afterAll(() => browser?.close());

async function play(scenario, fragment, options = {}) {
  const world = await PausedWorld.start(scenario);
  const token = await world.server.tokenFor('red');
  const tab = await ViewerTab.open(browser, `${world.server.url}/#${fragment.replace('TOKEN', token)}`, options);
  onTestFinished(async () => {
    await tab.page.context().close();
    await world.server.close();
  });
  return { world, tab, token };
}

test('a link keeps its place when the invitation is pasted, and a remembered player needs none again', async () => {
  const scenario = { creatures: [member('ana', [1000, 1000])] };
  const { world, tab, token } = await play(scenario, 'at=1100,950&zoom=1', { ...SMALL_PHONE, isNewcomer: true });
  await tab.page.getByRole('textbox', { name: 'Invitation' }).pressSequentially('was a dud');
  await tab.use('Enter');
  await tab.page.getByText('That is not an invitation').waitFor();
  expect(await tab.page.getByRole('textbox').inputValue()).toBe('was a dud');
  await tab.page.getByRole('textbox').fill(`${world.server.url}/#token=${token}`);
  await tab.use('Enter');
  await tab.panel('Remember').waitFor();
  await tab.expectGoodLayout('remember');
  expect(await tab.offCentre({ x: 1100, z: 950 })).toBeLessThan(1);

  const comeBack = async () => {
    await tab.page.evaluate(() => sessionStorage.clear());
    await tab.page.reload();
  };
  await tab.use('Remember');
  await comeBack();
  await tab.panel('Party').waitFor();
  await tab.use('More');
  await tab.use('Remember me');
  await comeBack();
  await tab.page.getByText('This world needs an invitation').waitFor();
});

test('deaths out of view are told, a wipe-out counts down, and the view goes to the new band', async () => {
  const weak = { health: 0.05, still: true };
  const scenario = {
    bands: { respawn: 30 },
    creatures: [
      member('ana', [1000, 1000], weak),
      member('bo', [1000, 1012], weak),
      { species: 'bison', at: [1015, 1000], heading: 270 },
    ],
  };
  const { world, tab } = await play(scenario, 'token=TOKEN&at=9000,9000&zoom=1', SMALL_PHONE);
  await tab.panel('Party').waitFor();
  await world.server.post('/api/admin/spawn', { species: 'human', role: 'hostile', count: 2, at: [1000, 1050] });
  await world.step(tab, 150);
  const told = new Set<string>();
  const allTold = async () => {
    for (const text of await tab.page.locator('.notice.warning').allTextContents()) told.add(text);
    return ['Ana', 'Bo'].every((name) => [...told].some((text) => text.includes(name) && /killed|died/.test(text)));
  };
  await expect.poll(allTold, SOON).toBe(true);
  const secondsLeft = async () =>
    Number((await tab.page.getByRole('timer').textContent()).match(/again in 0:(\d\d)/)[1]);
  const left = await secondsLeft();
  await tab.expectGoodLayout('wiped-out');
  await world.step(tab, 75);
  await expect.poll(secondsLeft, SOON).toBe(left - 5);
  await world.step(tab, 15 * (left - 5) + 1);
  const newcomer = async () => (await tab.creatures()).find(({ inBand, alive }) => inBand && alive);
  await expect.poll(newcomer, SOON).toBeDefined();
  const { x, z } = await world.look((await newcomer()).id);
  await expect.poll(() => tab.offCentre({ x, z }), SOON).toBeLessThan(30);

  const names = () => tab.panel('Party').locator('.name b').allTextContents();
  await expect.poll(names, SOON).toHaveLength(2);
  const before = await names();
  await tab.page.reload();
  await expect.poll(names, SOON).toEqual(before);
});

test('the guide leads from sneaking to meat, and a failed search for a hunt says so', async () => {
  const horse = { species: 'hippidion', at: [1060, 1000], heading: 90, health: 0.3, still: true };
  const { world, tab } = await play(
    { creatures: [member('ana', [1000, 1000]), horse] },
    'token=TOKEN&at=1030,1000&zoom=0.5',
    SMALL_PHONE,
  );
  await tab.untilDrawn();
  await tab.use('More');
  await tab.use('First hunt');
  const guide = tab.panel('First hunt');
  const follow = (name) => world.stepAfter(tab, () => tab.use(guide.getByRole('button', { name })));
  await follow('Sneak');
  await tab.expectInView(guide.getByText('The nearest hippidion is 60 ft off.'));
  await tab.expectGoodLayout('guide-hide');
  await world.stepAfter(tab, () => tab.command(1038, 1000));
  await world.step(tab, 220);
  await follow('Strike');
  await world.step(tab, 90);
  await tab.pick(1060, 1000);
  await tab.panel('Dead hippidion').getByText('Killed by a person').waitFor();
  await tab.use('Close');
  await follow('Butcher');
  await world.step(tab, 300);
  await guide.getByText('A good hunt').waitFor();
  expect(tab.faults).toEqual([]);

  await tab.page.route('**/api/clashes*', (route) => route.abort());
  await tab.use('More');
  await tab.use('Next hunt');
  await tab.notice('Could not look for a hunt. The server cannot be reached.');
});
