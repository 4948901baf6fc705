import { setTimeout as sleep } from 'node:timers/promises';
import type { TickCosts } from '../../proto/answers.ts';
import { connect } from '../../services/sockets/node-client.ts';
import { withStore } from '../../services/store/sqlite/world-store.ts';
import { ask, type Target } from '../../services/tools/load/target.ts';
import type { Plan } from '../plan.ts';
import { wildlifeOf, withScratch, withServer } from '../server.ts';
import { median, millisecondsOf } from '../timing.ts';
import { type Abuse, GreedyPlayer, type Scene } from './greedy-player.ts';

const MEMBERS = 10;
const ALLIES = 30;

/** The bytes of the journal's table and indexes, with the room that their pages waste. */
export const journalBytes = (folder: string): Promise<number> =>
  withStore(folder, { readOnly: true }, ({ database }) => {
    const names = "SELECT name FROM sqlite_schema WHERE tbl_name = 'journal'";
    return database.prepare(`SELECT sum(pgsize) AS bytes FROM dbstat WHERE name IN (${names})`).get().bytes;
  });

/** A band of the largest size, and a token for its player. */
async function makeBand(admin: Target, name: string) {
  const post = <Answer>(path: string, body: object) => ask<Answer>(admin, `/api/admin/${path}`, 'POST', body);
  const { token, creatures } = await post<{ token: string; creatures: number[] }>('bands', { name, members: MEMBERS });
  const { x, z } = await ask<{ x: number; z: number }>(admin, `/api/creatures/${creatures[0]}`);
  await post('spawn', { species: 'human', role: 'companion', owner: creatures[0], count: ALLIES, at: [x, z] });
  return { token, lead: creatures[0], at: [x, z] as [number, number] };
}

async function measure(admin: Target, folder: string, abuse: Abuse, plan: Plan) {
  const state = () => ask<{ tick: number; size: Scene['size'] }>(admin, '/api/world');
  const { token, ...band } = await makeBand(admin, abuse);
  const other = await ask<{ url: string }>(admin, '/api/admin/bands', 'POST', { name: 'bystander' });
  const bystander = await connect(other.url);
  const scene = { ...band, size: (await state()).size };
  const player = new GreedyPlayer({ ...admin, token }, scene, abuse, plan.greedySockets);
  try {
    // Until it has spent what its budgets let it save up.
    await sleep(plan.greedySeconds * 500);
    const [bytes, { tick }, began] = [await journalBytes(folder), await state(), performance.now()];
    const waits: number[] = [];
    while (performance.now() - began < plan.greedySeconds * 1000) {
      waits.push(await millisecondsOf(() => bystander.order({ do: 'wait' })));
      await sleep(490);
    }
    const ticks = (await state()).tick - tick;
    const seconds = (performance.now() - began) / 1000;
    const bytesAnHour = (((await journalBytes(folder)) - bytes) * 3600) / seconds;
    const receiptMs = { median: median(waits), worst: Math.max(...waits) };
    const { tickMs, phaseMs } = await ask<TickCosts>(admin, '/api/admin/load');
    const figures = { tickRate: ticks / seconds, bytesAnHour, receiptMs, tickMs, phaseMs };
    return { abuse, sockets: plan.greedySockets, ...figures, ...player.counts };
  } finally {
    player.stop();
    bystander.close();
  }
}

/** A stored world under `steppe serve`, while one player abuses it in each way and another plays beside it. */
export async function measureGreedyPlayer(plan: Plan) {
  const results = [];
  for (const abuse of plan.abuses) {
    console.error(`  ${abuse}`);
    const inFolder = (folder: string) =>
      withServer(plan, [folder, '--create', ...wildlifeOf(plan)], ({ admin }) => measure(admin, folder, abuse, plan));
    results.push(await withScratch(inFolder));
  }
  return results;
}
