import { WorldPool } from '../../workers/pool/pool.ts';
import { RULES_VERSION } from '../../workers/pool/saved.ts';
import { type ReplayWatcher, replayTo } from './recover.ts';
import { Damage, isDamage } from './sqlite/packing.ts';
import { type WorldStore, withStore } from './sqlite/world-store.ts';

async function faultIn(what: string, read: () => unknown): Promise<string[]> {
  try {
    await read();
    return [];
  } catch (error) {
    if (!isDamage(error)) throw error;
    return [`${what}: ${error.message}.`];
  }
}

function readWholeJournal(store: WorldStore): void {
  for (let page = store.journal(-1, Infinity); page.length > 0; )
    page = store.journal(-1, Infinity, page[page.length - 1].seq);
}

/** Reads everything, and returns what is wrong. */
export async function checkSums(store: WorldStore): Promise<string[]> {
  const faults = [
    ...(await faultIn('The database', () => {
      const { quick_check: finding } = store.database.prepare('PRAGMA quick_check(1)').get();
      if (finding !== 'ok') throw new Damage(finding.replace(/\s+/g, ' '));
    })),
    ...(await faultIn('The world', () => [store.origin(), store.reached(), store.checkpoints()])),
    ...(await faultIn('The land', () => store.land())),
    ...(await faultIn('The journal', () => readWholeJournal(store))),
  ];
  if (faults.length > 0) return faults;
  for (const { tick } of store.checkpoints())
    faults.push(...(await faultIn(`The checkpoint at tick ${tick}`, () => store.readCheckpoint(tick))));
  return faults;
}

export interface Verified {
  ok: boolean;
  tick: number | null;
  hash: string | null;
  checkpoints: number;
  /** How many stretches from one checkpoint to the next were replayed and agreed. */
  replayed: number;
  faults: string[];
  notes: string[];
}

/** `since` is the tick from which to replay. One pool runs through the history, and must meet each checkpoint on the way. */
async function replayHistory(
  store: WorldStore,
  workers: number,
  since: number,
  result: Verified,
  watcher: ReplayWatcher,
): Promise<void> {
  const [{ plan }, land, all] = [store.origin(), await store.land(), store.checkpoints()];
  const first = all.findLastIndex(({ tick }) => tick <= since);
  let running: WorldPool | undefined;
  let runningRules = RULES_VERSION;
  try {
    for (const { tick, rules } of all.slice(Math.max(0, first))) {
      const state = await store.readCheckpoint(tick).catch((error) => (isDamage(error) ? null : Promise.reject(error)));
      if (!state) continue;
      const before = running;
      const isComparable = before !== undefined && rules === RULES_VERSION && runningRules === RULES_VERSION;
      if (isComparable) await replayTo(store, before, tick, watcher);
      const replayed = isComparable ? await before.read('hash') : null;
      await before?.close();
      running = await WorldPool.restore({ plan, land, state }, workers);
      const stored = await running.read('hash');
      if (replayed === stored) result.replayed++;
      else if (replayed !== null)
        result.faults.push(`Replaying to tick ${tick} gives the hash ${replayed}, and its checkpoint has ${stored}.`);
      runningRules = rules;
    }
    if (!running) return;
    await replayTo(store, running, store.reached(), watcher);
    result.tick = running.world.tick;
    result.hash = await running.read('hash');
  } finally {
    await running?.close();
  }
}

/** It holds one read transaction, so a server may go on writing and thinning meanwhile. */
export async function verifyWorld(
  folder: string,
  workers: number,
  since: number,
  watcher: ReplayWatcher,
): Promise<Verified> {
  return withStore(folder, { readOnly: true }, async (store) => {
    store.database.exec('BEGIN');
    const faults = await checkSums(store);
    const result: Verified = { ok: false, tick: null, hash: null, checkpoints: 0, replayed: 0, faults, notes: [] };
    const replayFaults = await faultIn('Replay stopped', async () => {
      await replayHistory(store, workers, since, result, watcher);
      const checkpoints = store.checkpoints();
      const older = checkpoints.findLast(({ rules }) => rules !== RULES_VERSION);
      result.checkpoints = checkpoints.length;
      if (older)
        result.notes.push(
          `At tick ${older.tick} and before it ran by other rules, so that history cannot be replayed exactly.`,
        );
    });
    if (faults.length === 0) faults.push(...replayFaults);
    return { ...result, ok: faults.length === 0 && result.hash !== null };
  });
}
