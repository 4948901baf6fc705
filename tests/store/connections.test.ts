import { closeSync, existsSync, openSync, readFileSync, statSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { openStorage } from '../../services/store/live/storage.ts';
import { WorldStore } from '../../services/store/sqlite/world-store.ts';
import { copyOfFixture } from '../support/stored-worlds.ts';

/** Otherwise a program with an older SQLite, such as Python, deletes the write-ahead log, and later commits are lost. */
describe.skipIf(!existsSync('/proc/locks'))('a writer holds its lock on world.db', () => {
  function expectLocked(folder) {
    const store = WorldStore.open(folder);
    onTestFinished(() => store.close());
    store.setFact('url', 'http://example.org');
    const { ino } = statSync(join(folder, 'world.db'));
    expect(readFileSync('/proc/locks', 'utf8')).toMatch(new RegExp(`READ ${process.pid} \\S+:${ino} `));
  }

  function expectLockedAfterRead(folder) {
    const reader = WorldStore.open(folder, { readOnly: true });
    expectLocked(folder);
    reader.close();
  }

  it('when it has read the world first', () => expectLockedAfterRead(copyOfFixture('format-2-clean')));

  it('when a crash left pages that the header counts only in the log', () => {
    const folder = copyOfFixture('format-2-killed');
    const descriptor = openSync(join(folder, 'world.db'), 'r+');
    writeSync(descriptor, Buffer.from([0, 0, 1, 0]), 0, 4, 28);
    closeSync(descriptor);
    expectLockedAfterRead(folder);
  });
});

it('a clean stop empties the log into world.db, even if another connection is open', async () => {
  const folder = copyOfFixture('format-2-killed');
  const reader = WorldStore.open(folder, { readOnly: true });
  onTestFinished(() => reader.close());
  await (await openStorage(folder)).close();
  expect(statSync(join(folder, 'world.db-wal')).size).toBe(0);
});

it('a server reads tokens again only after a change, and never the expired ones', () => {
  const folder = copyOfFixture('format-2-clean');
  const [server, command] = [WorldStore.open(folder), WorldStore.open(folder)];
  onTestFinished(() => [server, command].forEach((store) => void store.close()));
  const valid = server.changedTokens();
  expect(server.changedTokens()).toBeNull();
  command.addToken({ id: 'old', digest: '', role: 'spectator', band: null, madeAt: 0, expiresAt: 1 });
  expect(server.changedTokens()).toEqual(valid);
});
