import { expect, it, onTestFinished, vi } from 'vitest';
import { scratch } from '../../support/built.ts';
import { serveValley } from '../../support/valley.ts';

/** tests/soaks/band-bot.ts is the long form. */
it('the example bot tracks, hunts, camps and grows under fog, and a band that stands about does not', async () => {
  const server = await serveValley(scratch()(''));
  onTestFinished(() => server.stop('SIGTERM'));
  const { fog, wipes, began, ended, track, attack, butcher, camp } = await server.play(1, 12);
  expect([fog, wipes, ended > began, Math.min(track, attack, butcher, camp) > 0]).toEqual([true, 0, true, true]);
  const idle = await server.play(1, 12, (client) => vi.spyOn(client, 'order').mockReturnValue(undefined));
  expect([idle.ended <= idle.began, idle.camp]).toEqual([true, 0]);
}, 300_000);
