import { expect, onTestFinished, test } from 'vitest';
import { launchChromium, SOON, ViewerTab } from '../support/browser.ts';
import { TOKEN } from '../support/server.ts';
import { PausedWorld } from './paused-world.ts';

test("an admin rewrites an animal's brain, is told of a mistake, and sees the new lines act", async () => {
  const scenario = { creatures: [{ name: 'bull', species: 'bison', at: [1000, 1000] }] };
  const [browser, world] = await Promise.all([launchChromium(), PausedWorld.start(scenario)]);
  onTestFinished(async () => {
    await browser.close();
    await world.server.close();
  });
  const tab = await ViewerTab.open(browser, `${world.server.url}/#token=${TOKEN}&at=1000,1000&zoom=0.5`);
  const { page } = tab;
  await tab.untilDrawn();
  await tab.click(1000, 1000);
  await page.getByRole('button', { name: 'Edit its brain' }).click();
  const text = page.getByRole('textbox', { name: 'The brain, as YAML' });
  const apply = () => page.getByRole('button', { name: 'Apply' }).click();
  expect(await text.inputValue()).toContain('{rule: target, when: [encroached], do: attack}');

  // These letters are also hotkeys, which would put another sheet in the editor's place.
  await text.fill('rules: [{do: ');
  await text.pressSequentially('hlt}]');
  await apply();
  await page.getByText('rules[0].do: "hlt" is not known').waitFor();
  expect((await world.look('bull')).why.brain).toBe('stands-its-ground');

  const winner = () => page.locator('.ladder .won').textContent();
  for (const [says, action] of [
    ['Dozing <b>off</b>', 'rest'],
    ['On the prowl', 'roam'],
  ]) {
    await text.fill(`rules:\n  - {says: ${says}, do: ${action}}\n`);
    await apply();
    await expect.poll(winner, SOON).toContain(says);
    expect(await world.look('bull')).toMatchObject({ action, why: { brain: 'bison-brain' } });
  }
});
