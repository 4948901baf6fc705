import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';
import { ShrineGame } from '../../examples/shrine/game.mjs';
import { readScenario } from '../../services/scenario/load.ts';
import { TestServer } from '../support/server.ts';

async function serveShrine(lockstep: boolean) {
  const server = await TestServer.start((await readScenario('examples/shrine/shrine.yaml')).value, {
    lockstep,
    workers: 1,
  });
  onTestFinished(() => server.close());
  const { url } = await (await server.post('/api/admin/tokens', { role: 'game' })).json();
  return { server, url };
}

/** A player who has pulled the lever and come through the gate. `hold` presses a key on each frame until something is so. */
async function enterShrine() {
  const { server, url } = await serveShrine(true);
  const game = await ShrineGame.start(url);
  const frame = async (key: string) => {
    game.press(key);
    game.update(0.2);
    await game.client.step(3);
  };
  const hold = async (key: string, isDone: () => boolean) => {
    for (let frames = 0; frames < 300 && !isDone(); frames++) await frame(key);
    expect(isDone(), game.draw()).toBe(true);
  };
  for (let frames = 0; frames < 40; frames++) await frame('d');
  expect(game.named('hero').x).toBeCloseTo(1186);
  await hold('a', () => game.place.x < 1120);
  await hold('s', () => game.place.z > 1025);
  await hold('x', () => game.news === 'The gate opens.');
  await hold('w', () => game.place.z < 952);
  expect(game.named('warden')).toBeUndefined();
  await hold('d', () => game.place.x > 1250);
  game.press('x');
  expect(game.draw()).toMatch(/@[.*]*W/);
  return { server, game, hold };
}

test('the example game can be won, and the jackals trail the hero', async () => {
  const { server, game, hold } = await enterShrine();
  expect((await server.read('/api/creatures/jackal-1')).x).toBeGreaterThan(1050);
  await hold(' ', () => game.named('warden').health < 0.5);
  await hold('d', () => game.place.x > 1275);
  game.press('x');
  await hold(' ', () => game.outcome !== null);
  expect([game.outcome, game.news]).toEqual(['won', 'The shrine is yours.']);
  await game.close();
}, 120_000);

test('it is lost by one who does not fight', async () => {
  const { game, hold } = await enterShrine();
  await hold('x', () => game.outcome !== null);
  expect(game.outcome).toBe('lost');
  await game.close();
}, 120_000);

test('it is played from a keyboard, and takes its gate away when it ends', async () => {
  const { server, url } = await serveShrine(false);
  server.runLive();
  const player = spawn(process.execPath, ['examples/shrine/play.mjs', url]);
  onTestFinished(() => void player.kill());
  const exited = once(player, 'exit');
  expect(String(await once(player.stdout, 'data'))).toMatch(/@ +#+.*Health 100/s);
  player.stdin.write('\x1b[C');
  await expect
    .poll(async () => (await server.read('/api/creatures/hero')).x, { timeout: 60_000 })
    .toBeGreaterThan(1060);
  player.stdin.write('q');
  expect(await exited).toEqual([0, null]);
  expect((await server.read('/api/terrain?samples=1')).walls).toHaveLength(5);
}, 120_000);
