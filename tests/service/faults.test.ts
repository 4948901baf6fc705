import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Persistence } from '../../services/store/live/persistence.ts';
import { openStorage } from '../../services/store/live/storage.ts';
import { scratch, steppe } from '../support/built.ts';
import { ENVIRONMENT, MAIN } from '../support/main.ts';

/** Loaded before the server: a message from the test ends its newest thread, which is the pool's one worker. */
const SABOTEUR = `let newest;
process.on('worker', (worker) => { newest = worker; });
process.on('message', () => newest.terminate());
process.channel?.unref();`;

async function makeWorld(file) {
  const scenario = file('scenario.yaml', 'terrain: flat\ncreatures: [{species: bison, at: [900, 900]}]');
  expect((await steppe('new', file('world'), '--scenario', scenario)).status).toBe(0);
  return file('world');
}

test('a checkpoint that fails is told of once, and tried again after a pause until it is written', async () => {
  const folder = await makeWorld(scratch());
  const storage = await openStorage(folder);
  const log = [];
  const persistence = new Persistence(folder, storage, { workers: 1, log: (line) => log.push(line) });
  const { pool } = await persistence.resume();
  const { checkpointer } = persistence;
  const ticksOnDisk = async () => (await storage.store.checkpoints()).map(({ tick }) => tick);
  vi.useFakeTimers({ toFake: ['performance'] });
  try {
    await storage.store.database.exec(
      "CREATE TRIGGER failing BEFORE INSERT ON columns BEGIN SELECT RAISE(ABORT, 'no room'); END",
    );
    await pool.advance({ ticks: 3 });
    for (const _ of ['first try', 'second try']) {
      await checkpointer.writeNow(pool);
      expect(checkpointer.isDue(3)).toBe(false);
      vi.advanceTimersByTime(5000);
      expect(checkpointer.isDue(3)).toBe(true);
    }
    expect(await ticksOnDisk()).toEqual([0]);
    expect(log).toEqual([expect.stringMatching(/checkpoint at tick 3 failed \(no room\)/)]);

    await storage.store.database.exec('DROP TRIGGER failing');
    await checkpointer.writeNow(pool);
    expect(await ticksOnDisk()).toEqual([0, 3]);
    vi.advanceTimersByTime(5000);
    expect(checkpointer.isDue(4)).toBe(false);
  } finally {
    vi.useRealTimers();
    await pool.close().finally(storage.close);
  }
});

test('a third worker fault stops the server with status 1, and leaves a world that verifies', async () => {
  const file = scratch();
  const folder = await makeWorld(file);
  const words = ['serve', folder, '--workers', '1', '--port', '0', '--lockstep', '--json'];
  const server = spawn(process.execPath, ['--require', file('saboteur.cjs', SABOTEUR), MAIN, ...words], {
    env: { ...ENVIRONMENT, STEPPE_ADMIN_TOKEN: 'secret' },
    stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
  });
  onTestFinished(() => void server.kill('SIGKILL'));
  let log = '';
  server.stderr.on('data', (text) => {
    log += text;
  });
  const closed = once(server, 'close');
  const { url } = JSON.parse((await once(server.stdout, 'data'))[0]);
  const headers = { authorization: 'Bearer secret', 'content-type': 'application/json' };

  for (const faults of [1, 2]) {
    server.send('end a worker');
    await vi.waitFor(() => expect(log.match(/Rebuilding from storage/g)).toHaveLength(faults), { timeout: 60_000 });
    const stepped = await fetch(`${url}/api/admin/step`, { method: 'POST', headers, body: '{"ticks": 5}' });
    expect(await stepped.json()).toEqual({ tick: 5 * faults });
  }
  server.send('end a worker');
  expect((await closed)[0]).toBe(1);
  expect(log).toMatch(/The server is stopping.*failed 3 times in 10 minutes/);
  expect(JSON.parse((await steppe('verify', folder, '--json')).stdout)).toMatchObject({ ok: true, tick: 10 });
});
