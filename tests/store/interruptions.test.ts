import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readdirSync, watch } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { lockWorld } from '../../services/store/lock.ts';
import { withStore } from '../../services/store/sqlite/world-store.ts';
import { scratch, steppe } from '../support/built.ts';
import { ADMIN, serveBuilt } from '../support/crashes.ts';
import { ENVIRONMENT, MAIN } from '../support/main.ts';
import { copyOfFixture } from '../support/stored-worlds.ts';

const read = (folder, use) => withStore(folder, { readOnly: true }, use);

describe('a server writes its last checkpoint', () => {
  it.each([[['SIGHUP']], [['SIGINT', 'SIGINT']]])('on %s', async (signals) => {
    const folder = copyOfFixture('format-1-clean');
    const server = await serveBuilt(folder, '--lockstep', '--workers', 1);
    const headers = { authorization: `Bearer ${ADMIN}`, 'content-type': 'application/json' };
    const { tick } = await (
      await fetch(`${server.url}/api/admin/step`, { method: 'POST', headers, body: '{}' })
    ).json();
    const stopped = server.stop(signals[0]);
    // Two signals that are sent together arrive as one.
    for (const signal of signals.slice(1)) await sleep(5).then(() => server.stop(signal));
    expect(await stopped).toBe(0);
    expect(await read(folder, (store) => store.checkpoints().at(-1).tick)).toBe(tick);
  });
});

describe('commands that change a world', () => {
  it('take turns on a stopped one', async () => {
    const folder = copyOfFixture('format-1-clean');
    const bands = ['one', 'two', 'three'];
    const results = await Promise.all(bands.map((band) => steppe('invite', folder, '--band', band)));
    expect(results.map(({ status }) => status)).toEqual([0, 0, 0]);
    expect((await read(folder, (store) => store.bandNames())).slice(-3).sort()).toEqual(bands.sort());
    expect((await steppe('verify', folder, '--workers', 1)).status).toBe(0);
  });

  it('make a starting server wait, where a refusal would keep it down', async () => {
    const folder = copyOfFixture('format-1-clean');
    const unlock = await lockWorld(folder, 'command');
    const starting = serveBuilt(folder, '--workers', 1);
    expect(await Promise.race([starting, sleep(3000, 'waiting')]).finally(unlock)).toBe('waiting');
    expect(await (await starting).stop('SIGTERM')).toBe(0);
  });

  it('do the work themselves if the server stops without answering', async () => {
    const folder = copyOfFixture('format-1-clean');
    const stopServer = await lockWorld(folder, 'server');
    const invited = steppe('invite', folder, '--band', 'new');
    const mail = () => read(folder, (store) => store.database.prepare('SELECT * FROM mail').all());
    await vi.waitFor(async () => expect(await mail()).toHaveLength(1), { timeout: 60_000, interval: 200 });
    stopServer();
    expect((await invited).status).toBe(0);
    expect(await read(folder, (store) => store.bandNames())).toContain('new');
  });
});

describe('a copy that is interrupted', () => {
  /** Returns what is in `into` once the command has been given the signal, in the middle of its draft. */
  async function interrupt(signal, into, ...words) {
    const watcher = watch(into);
    onTestFinished(() => watcher.close());
    const child = spawn(process.execPath, [MAIN, ...words], { env: ENVIRONMENT, stdio: 'ignore' });
    watcher.once('change', () => child.kill(signal));
    expect((await once(child, 'exit'))[1]).toBe(signal);
    return readdirSync(into);
  }

  /** Large enough that a signal comes before the copy ends. */
  async function largeWorld() {
    const folder = copyOfFixture('format-1-clean');
    await withStore(folder, { readOnly: false }, ({ database }) =>
      database.exec('CREATE TABLE ballast AS SELECT zeroblob(60000000)'),
    );
    return folder;
  }

  it('leaves no draft after SIGINT, and after SIGKILL only until the next backup', async () => {
    const [file, folder] = [scratch(), await largeWorld()];
    expect(await interrupt('SIGINT', file(''), 'backup', folder, file('monday'))).toEqual([]);
    expect(await interrupt('SIGKILL', file(''), 'backup', folder, file('monday'))).not.toEqual([]);
    await steppe('backup', copyOfFixture('format-1-clean'), file('tuesday'));
    expect(readdirSync(file(''))).toEqual(['tuesday']);
  });

  it("has its drafts cleared by the next fork, which spares a running process's", async () => {
    const file = scratch();
    const dead = spawnSync(process.execPath, ['-v']).pid;
    const running = `world.db.steppe-draft-${process.pid}`;
    for (const name of [`world.db.draft-${dead}`, `world.db.steppe-draft-${dead}-journal`, running]) file(name, 'x');
    expect((await steppe('fork', copyOfFixture('format-1-clean'), file(''), '--workers', 1)).status).toBe(0);
    expect(readdirSync(file('')).sort()).toEqual(['world.db', running]);
  });
});

it('a folder with only what a desktop puts there counts as empty, and keeps those files', async () => {
  const file = scratch();
  const names = ['.DS_Store', '._.DS_Store', 'Thumbs.db', 'desktop.ini', '.gitkeep'];
  for (const name of names) file(name, 'x');
  mkdirSync(file('.Trash-1000'));
  expect(await steppe('new', file(''), '--scenario', 'ambush', '--workers', 1)).toMatchObject({ status: 0 });
  expect(readdirSync(file('')).sort()).toEqual([...names, '.Trash-1000', 'world.db'].sort());
});
