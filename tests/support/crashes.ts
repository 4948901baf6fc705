import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { WebSocket } from 'ws';
import { WorldStore } from '../../services/store/sqlite/world-store.ts';
import { Random } from '../../workers/sim/engine/math/random.ts';
import { ENVIRONMENT, MAIN } from './main.ts';

export const ADMIN = 'an-admin-token';

/** The built server, in a process of its own. */
export async function serveBuilt(...words) {
  const server = spawn(process.execPath, [MAIN, 'serve', ...words.map(String), '--port', '0', '--json'], {
    env: { ...ENVIRONMENT, STEPPE_ADMIN_TOKEN: ADMIN },
  });
  let log = '';
  server.stderr.on('data', (text) => {
    log += text;
  });
  const exited = once(server, 'exit');
  const failed = exited.then(() => Promise.reject(new Error(`The server did not start: ${log}`)));
  failed.catch(() => undefined);
  const [line] = await Promise.race([once(server.stdout, 'data'), failed]);
  const { url } = JSON.parse(line);
  const get = (path, token = ADMIN) => fetch(`${url}${path}`, { headers: { authorization: `Bearer ${token}` } });
  const stop = async (signal) => {
    server.kill(signal);
    return (await exited)[0];
  };
  return { url, get, stop };
}

/** Gives orders until its socket closes, starting with those that were unanswered last time, as a careful bot would. */
export function runBot(url, band, book, random) {
  const socket = new WebSocket(`${url.replace('http', 'ws')}/ws`);
  const send = (order) => socket.send(JSON.stringify(order), () => undefined);
  let timer;
  socket.on('error', () => undefined);
  socket.on('open', () => {
    send({ type: 'hello', token: ADMIN, band, format: 'json' });
    for (const order of [...book.unanswered.values()].slice(-40)) send(order);
    timer = setInterval(() => {
      const order = {
        type: 'order',
        id: `${band}-${book.sent++}`,
        do: 'goto',
        at: [random.between(11_900, 12_200), random.between(19_100, 19_400)],
      };
      book.unanswered.set(order.id, order);
      send(order);
    }, 25);
  });
  socket.on('message', (text) => {
    const { type, id, status, tick } = JSON.parse(text.toString());
    book.latestTick = Math.max(book.latestTick, tick ?? 0);
    if (type !== 'receipt' || (status !== 'accepted' && status !== 'rejected')) return;
    book.unanswered.delete(id);
    // An order that is sent again is answered with the tick on which it first entered.
    if (status === 'accepted') book.accepted.set(id, (book.accepted.get(id) ?? tick) === tick ? tick : 'two ticks');
  });
  return new Promise((resolve) => socket.on('close', () => resolve(clearInterval(timer))));
}

function journalOf(folder) {
  const store = WorldStore.open(folder, { readOnly: true });
  const records = [];
  for (let page = store.journal(-1, 2 ** 31); page.length > 0; page = store.journal(-1, 2 ** 31, page.at(-1).seq))
    records.push(...page);
  const reached = store.reached();
  store.close();
  return { records, reached };
}

export function openBooks() {
  return ['red', 'blue', 'green'].map((band) => ({
    band,
    sent: 0,
    latestTick: 0,
    unanswered: new Map(),
    accepted: new Map(),
  }));
}

/** Each accepted order must stand in the journal once, at the tick of its receipt. */
export function checkJournal(folder, books) {
  const { records, reached } = journalOf(folder);
  const ticksById = new Map();
  for (const { orderId, tick } of records)
    if (orderId) ticksById.set(orderId, [...(ticksById.get(orderId) ?? []), tick]);
  const faults = books
    .flatMap(({ accepted }) => [...accepted])
    .filter(([id, tick]) => String(ticksById.get(id)) !== String(tick))
    .map(([id, tick]) => `${id} was accepted at tick ${tick}, and is journaled at [${ticksById.get(id) ?? ''}]`);
  return { faults, reached };
}

/** Serves a world made from `friends` and kills it, `kills` times, at seeded moments. Returns what was found amiss. */
export async function crashRepeatedly(folder, kills, seed) {
  const random = new Random(seed);
  const books = openBooks();
  const faults = [];
  let mostTicksLost = 0;
  for (let kill = 1; kill <= kills; kill++) {
    const server = await serveBuilt(folder, '--workers', 1 + (kill % 2), '--checkpoint-every', '1s');
    const bots = books.map((book) => runBot(server.url, book.band, book, random));
    await sleep(random.between(100, 2000));
    await server.stop('SIGKILL');
    await Promise.all(bots);

    const { faults: found, reached } = checkJournal(folder, books);
    faults.push(...found.map((fault) => `kill ${kill}: ${fault}`));
    mostTicksLost = Math.max(mostTicksLost, ...books.map(({ latestTick }) => latestTick - reached));
  }
  return { faults, mostTicksLost, accepted: books.reduce((sum, { accepted }) => sum + accepted.size, 0) };
}
