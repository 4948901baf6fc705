import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { connect, type MovedBody } from '../../services/sockets/node-client.ts';
import { ask, type Target } from '../../services/tools/load/target.ts';
import { squaresFor } from '../../services/tools/timing/benchmark.ts';
import { FOOT, MAP_SQUARE, Random } from '../../workers/sim/index.ts';
import type { Plan } from '../plan.ts';
import { withScratch, withServer } from '../server.ts';
import { journalBytes } from './greedy.ts';

type Point = [number, number];

const MOVES_A_SECOND = 10;
/** Each avatar runs round a circle, this far in a move. */
const [RADIUS, STRIDE] = [100, 1.5];
/** Longer than the server takes to write what waits for the disk. */
const FLUSH_MS = 1000;

function bodyAt(id: number, [x, z]: Point, move: number): MovedBody {
  const angle = id + (move * STRIDE) / RADIUS;
  return {
    id,
    at: [x + RADIUS * Math.sin(angle), z - RADIUS * Math.cos(angle)],
    heading: 90 + (angle * 180) / Math.PI,
  };
}

/** The avatars are too tough to die in the run, so that every move counts. */
function sceneOf({ servedSize, avatars }: Plan) {
  const squares = squaresFor(servedSize);
  const random = new Random(1);
  const along = (side: number) => random.between(2 * RADIUS, (side * MAP_SQUARE) / FOOT - 2 * RADIUS);
  const centres = Array.from({ length: avatars }, (): Point => [along(squares[0]), along(squares[1])]);
  const creatures = centres.map((centre, index) => ({
    species: 'runner',
    role: 'avatar',
    at: bodyAt(index + 1, centre, 0).at,
  }));
  const species = { runner: { extends: 'human', hitPoints: 10_000, share: 0 } };
  return { centres, scenario: { wildlife: servedSize, squares, species, creatures } };
}

/** All the avatars' moves go in one message, so the first one's wait stands for them all. */
async function play(admin: Target, folder: string, centres: Point[], seconds: number) {
  const game = await connect((await ask<{ url: string }>(admin, '/api/admin/tokens', 'POST', { role: 'game' })).url);
  const [[x, z]] = centres;
  game.view([x - 2 * RADIUS, z - 2 * RADIUS, x + 2 * RADIUS, z + 2 * RADIUS]);
  const unseen: { at: Point; sentAt: number }[] = [];
  const waits: number[] = [];
  let errors = 0;
  game.on('error', () => errors++);
  game.on('frame', () => {
    const probe = game.creatures.find(({ id }) => id === 1);
    const shown = unseen.findIndex(({ at }) => probe && Math.hypot(at[0] - probe.x, at[1] - probe.z) < STRIDE / 2);
    for (const { sentAt } of unseen.splice(0, shown + 1)) waits.push(performance.now() - sentAt);
  });
  const tickNow = async () => (await ask<{ tick: number }>(admin, '/healthz')).tick;
  try {
    const rounds = seconds * MOVES_A_SECOND;
    const [bytes, tick, began] = [await journalBytes(folder), await tickNow(), performance.now()];
    for (let move = 1; move <= rounds; move++) {
      const bodies = centres.map((centre, index) => bodyAt(index + 1, centre, move));
      unseen.push({ at: bodies[0].at, sentAt: performance.now() });
      game.move(bodies);
      await sleep(began + (move * 1000) / MOVES_A_SECOND - performance.now());
    }
    const tickRate = ((await tickNow()) - tick) / ((performance.now() - began) / 1000);
    await sleep(FLUSH_MS);
    // One that was never shown has waited at least until now.
    for (const { sentAt } of unseen) waits.push(performance.now() - sentAt);
    waits.sort((a, b) => a - b);
    const latencyMs = { median: waits[waits.length >> 1], p99: waits[Math.ceil(0.99 * waits.length) - 1] };
    const bytesAMove = ((await journalBytes(folder)) - bytes) / (rounds * centres.length);
    return { avatars: centres.length, tickRate, latencyMs, bytesAMove, neverShown: unseen.length, errors };
  } finally {
    game.close();
  }
}

/** A stored world under `steppe serve`, while a game moves avatars all over it through one socket. */
export function measureAvatars(plan: Plan) {
  return withScratch((scratch) => {
    const [folder, file] = [join(scratch, 'world'), join(scratch, 'avatars.json')];
    const { centres, scenario } = sceneOf(plan);
    writeFileSync(file, JSON.stringify(scenario));
    const args = [folder, '--create', '--scenario', file, '--send-rate', 15];
    return withServer(plan, args, ({ admin }) => play(admin, folder, centres, plan.avatarSeconds));
  });
}
