import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { makeToken } from '../../services/access/tokens.ts';
import { blueprintOf } from '../../services/scenario/load.ts';
import { createStoredWorld } from '../../services/store/create.ts';
import { originOf } from '../../services/store/origin.ts';
import { recover, replayTo } from '../../services/store/recover.ts';
import { writeCheckpoint } from '../../services/store/sqlite/checkpoints.ts';
import { WorldStore } from '../../services/store/sqlite/world-store.ts';
import { WorldPool } from '../../workers/pool/pool.ts';
import { scratch, steppe } from '../support/built.ts';
import { mixedWorld } from '../support/worlds.ts';

const json = async (...words) => JSON.parse((await steppe(...words, '--json')).stdout);
const ONE_WORKER = ['--workers', 1];
const contentsOf = (folder) => readdirSync(folder).map((name) => [name, readFileSync(join(folder, name))]);

/** A world with checkpoints at ticks 0, 100 and 200 that has reached 250, with an order every 30 ticks, and its true hashes. */
const original = mkdtempSync(join(tmpdir(), 'steppe-'));
const hashes = {};
afterAll(() => rmSync(original, { recursive: true }));
beforeAll(async () => {
  const blueprint = await blueprintOf(mixedWorld(50));
  const pool = await WorldPool.create(blueprint, 1);
  await createStoredWorld(original, originOf('mixed', blueprint), pool);
  const store = WorldStore.open(original);
  for (let tick = 0; tick < 250; tick += 10) {
    const inputs =
      tick % 30 === 0
        ? [{ type: 'order' as const, band: 0, do: 'goto', at: [12_000 + tick, 19_350] as [number, number] }]
        : [];
    store.commit({ entries: inputs.map((input) => ({ tick: tick + 1, input })), reached: tick + 10 });
    await pool.advance({ ticks: 10, inputs });
    if (pool.world.tick % 100 === 0) await store.writeCheckpoint(await pool.save());
    if (pool.world.tick % 50 === 0) hashes[pool.world.tick] = await pool.read('hash');
  }
  store.close();
  await pool.close();
});

function playedWorld(file) {
  cpSync(original, file('world'), { recursive: true });
  const tamper = (sql) => {
    const opened = WorldStore.open(file('world'));
    opened.database.exec(sql);
    opened.close();
  };
  return { world: file('world'), tamper };
}

describe('verify', () => {
  it('replays from each checkpoint to the next, and gives the latest tick and hash', async () => {
    const { world } = playedWorld(scratch());
    expect(await json('verify', world, '--workers', 2)).toMatchObject({
      ok: true,
      tick: 250,
      hash: hashes[250],
      checkpoints: 3,
      replayed: 2,
    });
  });

  it.each([
    [
      "UPDATE columns SET bytes = zeroblob(9) WHERE tick = 200 AND tableName = 'creatures' AND name = 'x'",
      'tick 200: creatures.x fails its checksum',
    ],
    ["DELETE FROM columns WHERE tick = 100 AND name = 'fatigue'", 'tick 100: its list of columns fails'],
    ["UPDATE journal SET input = replace(input, '12030', '12031')", 'entry 2 fails its checksum'],
    ['DELETE FROM journal WHERE seq = 3', 'lacks its entry 3'],
    ['DELETE FROM journal WHERE seq = 1', 'Replaying to tick 100 gives'],
    ["UPDATE land SET bytes = zeroblob(9) WHERE name = 'cover'", "land's cover fails"],
  ])('fails after %s', async (sql, fault) => {
    const { world, tamper } = playedWorld(scratch());
    tamper(sql);
    const { status, stdout, stderr } = await steppe('verify', world, ...ONE_WORKER, '--json');
    expect([status, JSON.parse(stdout).ok, stderr]).toEqual([1, false, expect.stringContaining(fault)]);
  });
});

describe('fork', () => {
  it('begins where the original stood, past a damaged checkpoint if need be', async () => {
    const file = scratch();
    const { world, tamper } = playedWorld(file);
    expect(await json('fork', world, file('a'), '--tick', 150, ...ONE_WORKER)).toEqual({
      tick: 150,
      hash: hashes[150],
    });
    expect(await json('verify', file('a'), ...ONE_WORKER)).toMatchObject({ ok: true, tick: 150, hash: hashes[150] });
    tamper('UPDATE columns SET bytes = zeroblob(9) WHERE tick = 200');
    const { stdout, stderr } = await steppe('fork', world, file('b'), '--json', ...ONE_WORKER);
    expect([JSON.parse(stdout).hash, stderr]).toEqual([hashes[250], expect.stringContaining('tick 200 is damaged')]);
    expect(await steppe('fork', world, file('c'), '--tick', 251, ...ONE_WORKER)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('ends at tick 250'),
    });
    expect(await steppe('fork', file('a'), file('c'), '--tick', 149, ...ONE_WORKER)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('begins at tick 150'),
    });
  });
});

describe('a world from the first format', () => {
  const FIXTURE = new URL('../fixtures/world-v1', import.meta.url);

  it('opens whole, and goes on', async () => {
    const file = scratch();
    cpSync(FIXTURE, file('world'), { recursive: true });
    const { ok, tick } = await json('verify', file('world'), ...ONE_WORKER);
    expect([ok, tick]).toEqual([true, 330]);
    const store = WorldStore.open(file('world'), { readOnly: true });
    expect([store.journal(0, 330).map(({ orderId }) => orderId), store.tokens().length]).toEqual([
      ['first', 'second'],
      1,
    ]);
    const { pool } = await recover(file('world'), store, 1, { tick: 300 });
    onTestFinished(() => pool.close().finally(() => store.close()));
    const placeOfAna = async () => {
      const { x, z, band } = await pool.explain('ana');
      return [Math.round(x), Math.round(z), band];
    };
    expect(await placeOfAna()).toEqual([1100, 1000, 'red']);
    // The second order is only in the journal.
    await replayTo(store, pool, 600);
    expect(await placeOfAna()).toEqual([1100, 1100, 'red']);
  });
});

describe('a world from other rules', () => {
  it('opens with every order, and says that its older history is not exact', async () => {
    const file = scratch();
    const { world } = playedWorld(file);
    const store = WorldStore.open(world);
    for (const { tick } of store.checkpoints())
      await writeCheckpoint(store.database, await store.readCheckpoint(tick), {}, 0);
    store.close();
    expect(await json('verify', world, ...ONE_WORKER)).toMatchObject({
      ok: true,
      hash: hashes[250],
      replayed: 0,
      notes: [expect.stringContaining('cannot be replayed exactly')],
    });
    expect((await steppe('fork', world, file('a'), ...ONE_WORKER)).stderr).toContain('version 0 of the rules');
  });
});

describe('a folder that holds no good world', () => {
  const SPOILERS = {
    'is truncated': (database) => truncateSync(database, 40_000),
    'is truncated: it has only 0 bytes': (database) => truncateSync(database, 0),
    'is not a Steppe world': (database) => writeFileSync(database, 'a shopping list\n'.repeat(50)),
    'is in format 99': (database) => writeFileSync(database, readFileSync(database).fill(99, 63, 64)),
  };

  it.each(Object.keys(SPOILERS))('that %s is named as such by every command, and left untouched', async (cause) => {
    const file = scratch();
    cpSync(new URL('../fixtures/world-v1', import.meta.url), file('world'), { recursive: true });
    SPOILERS[cause](file('world/world.db'));
    const before = contentsOf(file('world'));
    const commands = [['serve', '--port', 0], ['verify'], ['backup', file('copy')], ['invite', '--band', 'a']];
    for (const { status, stderr } of await Promise.all(
      commands.map(([name, ...rest]) => steppe(name, file('world'), ...rest)),
    )) {
      expect([status, stderr]).toEqual([2, expect.stringContaining(cause)]);
    }
    expect(contentsOf(file('world'))).toEqual(before);
  });
});

describe('no command overwrites', () => {
  it("a world, a backup or someone's files", async () => {
    const file = scratch();
    cpSync(new URL('../fixtures/world-v1', import.meta.url), file('world'), { recursive: true });
    mkdirSync(file('papers'));
    file('papers/notes.txt', 'mine');
    await steppe('backup', file('world'), file('copy'));
    const attempts = [
      [['new', file('world'), '--scenario', 'ambush'], 'already holds a world'],
      [['restore', file('copy'), file('world')], 'already holds a world'],
      [['fork', file('world'), file('papers')], 'is not empty'],
      [['backup', file('world'), file('papers/notes.txt')], 'already exists'],
      [['restore', file('papers/notes.txt'), file('new')], 'is not a Steppe world'],
    ];
    for (const [words, cause] of attempts)
      expect(await steppe(...words)).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
    expect(contentsOf(file('papers'))).toEqual([['notes.txt', Buffer.from('mine')]]);
  });
});

describe('tokens', () => {
  it('never look like a flag, so any can be given to "token revoke"', () => {
    expect(Array.from({ length: 2000 }, makeToken).filter((token) => !/^\w[\w-]{31}$/.test(token))).toEqual([]);
  });

  it('are made, listed without their secrets, and revoked, and an invitation makes its band once', async () => {
    const file = scratch();
    await steppe('new', file('world'), '--scenario', 'ambush');
    const [first, again] = [
      await json('invite', file('world'), '--band', 'gold'),
      await json('invite', file('world'), '--band', 'gold'),
    ];
    const watcher = await json('token', 'create', file('world'), '--expires', '30d');
    expect([watcher.role, watcher.expiresAt - watcher.madeAt]).toEqual(['spectator', 30 * 86_400_000]);
    expect((await json('verify', file('world'), ...ONE_WORKER)).tick).toBe(1);
    expect(readFileSync(file('world/world.db')).includes(first.token)).toBe(false);
    expect(await json('token', 'revoke', file('world'), '--band', 'gold')).toEqual({ revoked: [first.id, again.id] });
    const { token: _, url: __, ...listed } = watcher;
    expect(await json('token', 'list', file('world'))).toEqual({ tokens: [listed] });
    expect((await steppe('token', 'create', file('world'), '--band', 'golf')).stderr).toContain('Did you mean "gold"?');
  });
});
