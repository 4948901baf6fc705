import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { launchChromium, SIZES, SOON, ViewerTab } from '../support/browser.ts';
import { TOKEN } from '../support/server.ts';
import { member, PausedWorld, person } from './paused-world.ts';

const SCENARIO = {
  creatures: [
    member('ana', [1000, 1000]),
    member('bo', [990, 1012]),
    member('fen', [620, 1000]),
    { name: 'pack', species: 'dire-wolf', role: 'pet', owner: 'ana', count: 1, at: [988, 988], spread: 0 },
    { name: 'kill', species: 'hippidion', at: [1003, 1000], dead: true },
    person('trader', 'neutral', [1000, 965], { still: true }),
    person('cy', 'member', [960, 1000], { band: 'blue', still: true }),
    { name: 'herd', species: 'bison', count: 6, at: [1000, 1250], spread: 25, still: true },
    { name: 'hunter', species: 'dire-wolf', count: 1, at: [9000, 9000], spread: 0, hungry: true, heading: 90 },
    { name: 'mare', species: 'hippidion', count: 1, at: [9190, 9000], spread: 0, heading: 90 },
  ],
};
const INTRO = { says: 'A wolf runs down a horse, far from a band that has work to do.' };

let browser;
beforeAll(async () => {
  browser = await launchChromium();
});
afterAll(() => browser?.close());

describe.each(SIZES)('at %s', (_, options) => {
  let world: PausedWorld;
  let tab: ViewerTab;
  const party = () => tab.panel('Party');
  /** Steps until a notice is up. On a phone it may first wait behind another. */
  const told = async (ticks, text) => {
    await world.step(tab, ticks);
    await tab.notice(text);
  };

  beforeAll(async () => {
    world = await PausedWorld.start(SCENARIO, { intro: INTRO });
    tab = await ViewerTab.open(browser, `${world.server.url}/#token=${TOKEN}`, { ...options, isNewcomer: true });
    await tab.untilDrawn();
    await world.step(tab, 10);
  });
  afterEach(() => expect(tab.faults).toEqual([]));
  afterAll(async () => {
    await tab?.page.close();
    await world?.server.close();
  });

  test('a newcomer is told what to watch, sees the band, and can skip the guide', async () => {
    await tab.expectInView(tab.page.getByText(INTRO.says));
    await tab.expectInView(party().getByText('20 meat'));
    expect(await party().innerText()).toMatch(/Band red.*Ana\s+lead\s+No orders.*Fen.*out of range.*\w+\s+pet/s);
    expect(await party().innerText()).not.toMatch('Pack');
    await tab.expectGoodLayout('intro');
    await tab.use('Got it');
    await tab.use('Show me');
    await tab.expectInView(tab.page.getByText('Animals see a walker'));
    await tab.expectGoodLayout('guide');
    await tab.use('Skip');
    expect(await tab.panel('First hunt').count()).toBe(0);
  });

  test('the reason is in view, a figure is one press away, and closing the sheet goes on following', async () => {
    await tab.use('Next hunt');
    const sheet = tab.panel('Dire wolf');
    await tab.expectInView(sheet.getByText('Hunting a hippidion, because it is hungry and sees prey.'));
    expect(await sheet.innerText()).not.toMatch(/graze phase|limit|Target|Fatigue:/);
    await expect.poll(() => tab.creatures(), SOON).toHaveLength(2);
    await tab.expectGoodLayout('inspector');
    await tab.use(sheet.getByText('Any reflex'));
    await tab.use(sheet.getByText('Exhausted'));
    await sheet.getByText(/^Fatigue: \d+%, under the limit of 100%/).waitFor();
    await tab.expectGoodLayout('figures');
    const wolf = await world.look('hunter-1');
    const [red, , blue] = await tab.colorAt(wolf.x - 20, wolf.z - 30);
    expect(red - blue, 'the map is not covered by a white block').toBeGreaterThan(20);
    await tab.use('Close');
    await world.step(tab, 15);
    const later = await world.look('hunter-1');
    expect(later.x - wolf.x).toBeGreaterThan(10);
    await expect.poll(() => tab.offCentre(later), SOON).toBeLessThan(1);
  });

  test('an attack on a herd of bison waits for a yes, and no caption covers a creature', async () => {
    const bull = await world.look('herd-1');
    await tab.lookAt(1000, 1250, 0.5);
    await expect.poll(async () => (await tab.labels()).map(({ text }) => text), SOON).toContain('Bison ×6 · standing');
    const { box } = (await tab.labels()).find(({ text }) => text.startsWith('Bison ×6'));
    for (const one of await tab.creatures()) {
      const { x, y } = await tab.toScreen(one.x, one.z);
      expect(Math.max(box[0] - x, x - box[2], box[1] - y, y - box[3])).toBeGreaterThan(one.radius);
    }
    await tab.command(bull.x, bull.z);
    await tab.expectInView(tab.page.getByRole('alertdialog').getByText('Deadly odds'));
    await tab.expectGoodLayout('odds');
    await tab.use('Hold back');
    expect(world.orders).toEqual([]);
  });

  test('a carcass beside a member is butchered, and the gain is told', async () => {
    await tab.lookAt(1000, 990, 0.4);
    await expect.poll(async () => (await tab.creatures()).some(({ alive }) => !alive), SOON).toBe(true);
    expect(await world.stepAfter(tab, () => tab.command(1001, 1000))).toMatchObject({ activity: 'butcher', target: 5 });
    await told(200, /butchered the dead hippidion\. Gained \d+ meat\./);
  });

  test('a price is shown, and then what was paid and how long the warrior stays', async () => {
    await tab.use('Orders');
    await tab.choose('Ana');
    await tab.expectGoodLayout('menu');
    await tab.choose('Hire 20 meat');
    await world.stepAfter(tab, () => tab.pick(1000, 965));
    await told(200, 'Ana hired a warrior. Paid 20 meat.');
    expect(await party().innerText()).toMatch(/Trader\s+warrior.*leaves in 9:5\d/s);
  });

  test('a peaceful band is walked to, and a refusal names people and the next step', async () => {
    expect(await world.stepAfter(tab, () => tab.command(960, 1000))).toMatchObject({ do: 'goto' });
    await tab.use(party().getByRole('button', { name: 'Fen' }));
    await world.stepAfter(tab, () => tab.use('Sneak'));
    await tab.notice('Fen is too far from Ana. Bring Ana closer.');
    await tab.expectGoodLayout('refusal');
    await tab.use(party().getByRole('button', { name: 'Fen' }));
    await world.stepAfter(tab, () => tab.use('Signal'));
    await tab.notice('No order is waiting for the signal.');
  });

  test("a thief's demand takes the focus, and is answered", async () => {
    await world.step(tab, 150);
    const { x, z } = await world.look('ana');
    await world.server.post('/api/admin/spawn', { species: 'human', role: 'thief', at: [x, z - 8], heading: 180 });
    await world.step(tab, 45);
    await tab.page.locator('[role=alertdialog]:focus').waitFor();
    await tab.expectGoodLayout('thief');
    const answer = await world.stepAfter(tab, () => (tab.isTouch ? tab.use('Hand it over') : tab.press('y')));
    expect(answer).toMatchObject({ activity: 'give' });
    await party()
      .getByText(/^0 meat/)
      .waitFor();
  });

  test('the other tools are under More, and the scene plays again', async () => {
    await tab.use('More');
    await tab.expectGoodLayout('more');
    await tab.use('Populations');
    await tab.page.locator('.chart canvas').waitFor();
    await tab.expectGoodLayout('populations');
    await tab.use('More');
    await tab.use('Play again');
    await tab.untilTick(0);
    await party().getByText('20 meat').waitFor();
    expect(await tab.offCentre(await world.look('ana'))).toBeLessThan(1);
  });
});
