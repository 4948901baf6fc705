import { expect, onTestFinished, test } from 'vitest';
import { launchChromium, ViewerTab } from '../support/browser.ts';
import { member, PausedWorld, person } from './paused-world.ts';

/** The band stands at the world's edge, with no tree, no captive, no enemy and no meat. */
const SCENARIO = {
  settings: { startingMeat: 0 },
  creatures: [
    member('ana', [20, 1000]),
    member('bo', [20, 1030]),
    member('fen', [300, 1000]),
    { species: 'dire-wolf', role: 'pet', owner: 'ana', at: [30, 990] },
    person('trader', 'neutral', [60, 1000], { still: true }),
    { name: 'rex', species: 'dire-wolf', role: 'pet', owner: 'fen', at: [305, 1010] },
    member('gus', [900, 1000]),
  ],
  orders: [{ tick: 0, band: 'red', to: ['fen', 'rex'], do: 'goto', at: [360, 1000] }],
};
/** Their keys in the menu. */
const [ANA, FEN, PET, REX, GUS] = ['1', '3', '4', '5', '6'];

test('every order and activity, given wrongly, is refused in plain words with a next step', async () => {
  const [browser, world] = await Promise.all([launchChromium(), PausedWorld.start(SCENARIO)]);
  onTestFinished(async () => {
    await browser.close();
    await world.server.close();
  });
  const token = await world.server.tokenFor('red');
  const { orders, receiptWords } = (await world.server.join({ token })).welcome;
  const tab = await ViewerTab.open(browser, `${world.server.url}/#token=${token}&at=20,1000&zoom=0.5`);
  await tab.untilDrawn();
  await world.step(tab, 150);

  const heard = new Set<string>();
  async function refused(keys, thenAt?) {
    await world.stepAfter(tab, async () => {
      await tab.press(...keys);
      if (thenAt) await tab.click(thenAt[0], thenAt[1]);
    });
    const text = await tab.page.locator('.notice.warning').textContent();
    heard.add(text);
    return text;
  }

  for (const { key, needs, do: verb } of orders) {
    if (!needs) await refused(['o', GUS, key]);
    else if (needs === 'member') await refused(['o', ANA, key, FEN]);
    else await refused(['o', ANA, key], needs === 'point' ? [-30, 1000] : [20, 1030]);
    if (needs && verb === 'act') await refused(['o', PET, key, 'Enter']);
  }
  const keyOf = (name) => orders.find((order) => (order.activity ?? order.do) === name).key;
  expect(await refused(['o', FEN, keyOf('stealth')])).toBe(
    'Fen is too far from Ana. Bring Ana closer, or press Z to stop Fen.',
  );
  expect(await refused(['o', REX, keyOf('stealth')])).toBe(
    'Rex is too far from Ana. Bring Ana closer, or press Z to call Rex back.',
  );
  expect(await refused(['o', ANA, keyOf('hire')], [60, 1000])).toMatch('“Hire” costs 20 meat, and the band has 0.');
  expect(await refused(['o', PET, keyOf('shelter')])).toMatch(/^[A-Z][a-z]+ is an animal/);
  expect(await refused(['o', ANA, keyOf('climb')])).toMatch('no tree near enough for Ana');
  expect(await refused(['o', ANA, keyOf('stake')])).toMatch('No captive');
  expect(await refused(['q'])).toMatch('Select one member');
  expect(heard).toContain('“Butcher” does not work on Bo. Pick a carcass.');

  const codes = [...Object.keys(receiptWords.rejected), ...orders.map((order) => order.do)].filter((code) =>
    code.includes('-'),
  );
  const protocolWords = new RegExp(
    `\\d(?!\\d* meat|\\. Hunt)|["{}\\[\\]]|undefined|\\b(goto|act|id|null|${codes.join('|')})\\b`,
  );
  expect([...heard].filter((text) => protocolWords.test(text) || !/\. [A-Z].*\.$/.test(text))).toEqual([]);
  expect([...heard].filter((text) => text.includes('just now'))).toEqual([]);

  // The sight is on the lead, who must not be taken for the target.
  const closest = await world.stepAfter(tab, () => tab.press('o', 'e', keyOf('attack'), 'Enter'));
  expect(closest).toEqual({ type: 'order', id: closest.id, to: 'all', do: 'attack' });
  expect(tab.faults).toEqual([]);
});
