import { expect, onTestFinished, test } from 'vitest';
import { launchChromium, SOON, ViewerTab } from '../support/browser.ts';
import { TestServer, TOKEN } from '../support/server.ts';

const SCENARIO = {
  terrain: 'flat',
  cover: [
    { kind: 'tall-grass', rect: [900, 850, 1100, 950] },
    { kind: 'water', rect: [920, 1040, 1080, 1160] },
    { kind: 'open', rect: [980, 1080, 1020, 1120] },
  ],
  creatures: [{ name: 'ana', species: 'human', role: 'member', band: 'red', at: [1000, 1000] }],
};

/** As if the server had been given another activity, other words for its actions, and another kind of cover. */
function amend(welcome) {
  welcome.orders.push({ do: 'act', activity: 'fish', says: 'Go fishing', atOnce: false });
  welcome.actionWords[welcome.actions.indexOf('stand')] = 'loitering';
  Object.assign(
    welcome.covers.find(({ name }) => name === 'tall-grass'),
    { name: 'heather', color: 0xc020c0 },
  );
  return welcome;
}

test('the viewer shows the orders, words and colours that the server sends', async () => {
  const [browser, server] = await Promise.all([launchChromium(), TestServer.start(SCENARIO, { workers: 1 })]);
  onTestFinished(async () => {
    await browser.close();
    await server.close();
  });
  const orders = [];
  server.server.app.websocketServer.on('connection', (socket) => {
    const send = socket.send.bind(socket);
    const isWelcome = (data) => String(data).startsWith('{"type":"welcome"');
    socket.send = (data, ...rest) => send(isWelcome(data) ? JSON.stringify(amend(JSON.parse(data))) : data, ...rest);
    socket.on('message', (data) => orders.push(...[JSON.parse(data)].filter(({ type }) => type === 'order')));
  });
  await server.tick(1);
  await server.post('/api/admin/pause');
  const tab = await ViewerTab.open(browser, `${server.url}/#token=${TOKEN}`);
  await tab.untilDrawn();
  const [red, green] = await tab.colorAt(1000, 900);
  expect(red - green).toBeGreaterThan(60);
  await tab.press('l');
  await tab.panel('Legend').getByText('hide in heather, woods or jungle').waitFor();
  await tab.click(1000, 1000);
  await expect.poll(async () => (await tab.labels()).map(({ text }) => text), SOON).toContain('Ana · loitering');
  await tab.panel('Ana').getByText('Nothing to do').waitFor();

  // To the island.
  await tab.rightClick(1000, 1100);
  await expect.poll(() => orders.length, SOON).toBe(1);
  await server.post('/api/admin/step', { ticks: 60 });
  await tab.page.getByText('Ana found no way there. Pick another place.').waitFor();
  await tab.press('o', 'e');
  await tab.page.getByRole('menuitem', { name: 'Go fishing' }).click();
  await expect.poll(() => orders[1], SOON).toMatchObject({ do: 'act', activity: 'fish' });
  expect(tab.faults).toEqual([]);
}, 180_000);
