import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, chownSync, mkdirSync, readdirSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { describe, expect, it, onTestFinished } from 'vitest';
import { createDatabase } from '../../services/store/sqlite/database.ts';
import { WorldStore, withStore } from '../../services/store/sqlite/world-store.ts';
import { scratch, steppe } from '../support/built.ts';
import { serveBuilt } from '../support/crashes.ts';
import { ENVIRONMENT, MAIN } from '../support/main.ts';
import { copyOfFixture, FIXTURES, recordOfFixture } from '../support/stored-worlds.ts';

const OTHER = 65_534;
const STEPPE = [process.execPath, MAIN];
const run = ([command, ...words], options = {}) =>
  spawnSync(command, words.map(String), { env: ENVIRONMENT, encoding: 'utf8', timeout: 60_000, ...options });
const asOther = (...words) => run([...STEPPE, ...words], { uid: OTHER, gid: OTHER });
const canSwitchUser = process.geteuid?.() === 0 && asOther('--version').status === 0;
const canMount = run(['unshare', '-rm', 'mount', '-t', 'tmpfs', 'tmpfs', FIXTURES]).status === 0;

/** One line that names the cause: no stack trace, and no talk of damage. */
function expectRefusal({ status, stderr }, expectedStatus, cause) {
  expect(stderr).toMatch(new RegExp(`^[^\\n]*: cannot be (read|written): ${cause}[^\\n]*\\n$`));
  expect(status).toBe(expectedStatus);
}

function expectReadsWhole(command, folder, name, backup) {
  const { tick, tokens } = recordOfFixture(name);
  const json = (...words) => {
    const { status, stdout, stderr } = command(...words, '--json');
    expect(status, stderr).toBe(0);
    return JSON.parse(stdout);
  };
  expect(json('verify', folder, '--workers', 1)).toMatchObject({ ok: true, tick });
  expect(json('token', 'list', folder).tokens).toHaveLength(tokens.length);
  expect(json('backup', folder, backup).tick).toBe(tick);
}

describe.skipIf(!canMount).each([
  ['the disk is full', 'cat /dev/zero > "$DISK/filler" 2> /dev/null'],
  ['the file system is read-only', 'mount -o remount,ro "$DISK"'],
])('where %s', (cause, spoil) => {
  /** Each command gets a small disk of its own, in a private mount namespace, with a copy of a world. */
  function onDisk(name) {
    const file = scratch();
    mkdirSync(file('disk'));
    const script = `mount -t tmpfs -o size=4m tmpfs "$DISK" && cp -r "$FROM" "$DISK/world"; ${spoil}; exec "$@"`;
    const env = { ...ENVIRONMENT, DISK: file('disk'), FROM: join(FIXTURES, name) };
    const command = (...words) => run(['unshare', '-rm', 'sh', '-c', script, 'sh', ...STEPPE, ...words], { env });
    return { file, command };
  }

  it.each(['format-1-clean', 'format-1-killed'])('the commands that only read work on %s', (name) => {
    const { file, command } = onDisk(name);
    expectReadsWhole(command, file('disk/world'), name, file('backup'));
  });

  it('the others say so, with a status that lets a supervisor try again', () => {
    const { file, command } = onDisk('format-1-clean');
    const [world, other] = [file('disk/world'), file('disk/other')];
    for (const words of [
      ['serve', world, '--port', 0],
      ['invite', world, '--band', 'new'],
      ['token', 'create', world],
      ['prune', world, '--keep', '1s'],
      ['backup', world, other],
      ['new', other, '--scenario', 'ambush', '--workers', 1],
      ['restore', join(copyOfFixture('format-1-clean'), 'world.db'), other],
    ])
      expectRefusal(command(...words), 1, cause);
  });
});

it.skipIf(process.platform === 'win32')('a limit on the size of files is named, and leaves no draft', () => {
  const file = scratch();
  const limited = ['sh', '-c', 'ulimit -f 100; exec "$@"', 'sh', ...STEPPE];
  expectRefusal(
    run([...limited, 'backup', copyOfFixture('format-1-clean'), file('backup')]),
    1,
    'the limit on the size of a file',
  );
  expect(readdirSync(file(''))).toEqual([]);
});

it('every connection that writes asks the drive to flush its cache, which macOS needs', async () => {
  const file = scratch();
  for (const database of [createDatabase(file('new.db')), WorldStore.open(copyOfFixture('format-1-clean')).database]) {
    expect({ ...database.prepare('PRAGMA fullfsync').get() }).toEqual({ fullfsync: 1 });
    database.close();
  }
});

describe.skipIf(!canSwitchUser)('with two users', () => {
  function worldOf(uid, name = 'format-1-clean') {
    const folder = copyOfFixture(name);
    const home = dirname(folder);
    for (const path of [home, folder, ...readdirSync(folder).map((each) => join(folder, each))]) {
      chownSync(path, uid, uid);
      chmodSync(path, statSync(path).isDirectory() ? 0o755 : 0o644);
    }
    return { folder, home };
  }

  it('a lock that cannot be written is a refusal, so a second server never runs', async () => {
    const { folder } = worldOf(OTHER);
    const first = await serveBuilt(folder, '--workers', 1);
    onTestFinished(async () => void (await first.stop('SIGKILL')));
    // As an earlier version left it, when root had run a command.
    chownSync(join(folder, 'server.lock'), 0, 0);
    const second = run([...STEPPE, 'serve', folder, '--port', 0], { uid: OTHER, gid: OTHER, timeout: 20_000 });
    expectRefusal(second, 2, 'permission is denied. It belongs to user 0');
    expect(second.stderr).toContain('server.lock');
  });

  it("all that root makes in another user's folder is that user's", async () => {
    const { folder, home } = worldOf(OTHER);
    for (const words of [
      ['invite', folder, '--band', 'new'],
      ['backup', folder, join(home, 'backup')],
      ['restore', join(home, 'backup'), join(home, 'worlds/restored')],
      ['verify', join(home, 'worlds/restored'), '--workers', 1],
    ])
      expect(await steppe(...words)).toMatchObject({ status: 0 });
    const foreign = readdirSync(home, { recursive: true }).filter((name) => statSync(join(home, name)).uid !== OTHER);
    expect(foreign).toEqual([]);
    expect(asOther('invite', join(home, 'worlds/restored'), '--band', 'newer').status).toBe(0);
  });

  it.each(['format-1-clean', 'format-1-killed'])('a user who may only read %s can, and leaves nothing', (name) => {
    const { folder } = worldOf(0, name);
    chmodSync(folder, 0o777);
    const before = readdirSync(folder);
    expectReadsWhole(asOther, folder, name, join(worldOf(OTHER).home, 'backup'));
    expectRefusal(asOther('token', 'create', folder), 2, 'permission is denied');
    expectRefusal(asOther('serve', folder, '--port', 0), 2, 'permission is denied');
    expect(readdirSync(folder)).toEqual(before);
  });

  it('a read without locks is not trusted if the world was written to meanwhile', async () => {
    const { folder } = worldOf(0);
    const script = `const { withStore } = await import(process.argv[1]);
      await withStore(process.argv[2], { readOnly: true }, async () => {
        process.send('reading');
        await new Promise((resolve) => process.once('message', resolve));
      });`;
    const module = join(dirname(MAIN), '../services/store/sqlite/world-store.js');
    const reader = spawn(process.execPath, ['--input-type=module', '-e', script, module, folder], {
      uid: OTHER,
      gid: OTHER,
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    });
    await once(reader, 'message');
    await withStore(folder, { readOnly: false }, (store) => store.setFact('url', 'http://example.org'));
    reader.send('go on');
    expect(await text(reader.stderr)).toContain('was changed while it was being read');
  });

  it('a folder that may not be entered is not said to hold no world', () => {
    const { folder, home } = worldOf(0);
    chmodSync(folder, 0o700);
    expectRefusal(asOther('verify', folder), 2, 'permission is denied');
    expectRefusal(asOther('serve', folder, '--create', '--port', 0), 2, 'permission is denied');
    expectRefusal(asOther('new', join(home, 'new'), '--scenario', 'ambush', '--workers', 1), 2, 'permission is denied');
  });
});
