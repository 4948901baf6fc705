import type { WorldPool } from '../../../workers/pool.ts';
import type { Verdict } from '../../../workers/sim/index.ts';
import { LIMITS } from '../../stream/limits.ts';
import type { Store } from '../recover.ts';

export interface PastOrder {
  id: string;
  band: number;
  digest: string;
  tick: number;
  verdict: Verdict;
  /** The creatures that have not finished with it. */
  holders: number[];
}

async function holdersBySerial(pool: WorldPool): Promise<Map<number, number[]>> {
  const holders = new Map<number, number[]>();
  for (let band = 0; band < pool.world.totals.bands[0]; band++) {
    const { creatures } = await pool.read('reportBand', { band, fog: null });
    for (const { creature, orders } of creatures)
      for (const { order } of orders) holders.set(order, [...(holders.get(order) ?? []), creature]);
  }
  return holders;
}

/**
 * Each band's latest orders after tick `from`, oldest first, and before them any older ones that still stand.
 * `replayed` has the verdicts, by `seq`, that the journal lacks.
 */
export async function readPastOrders(
  store: Store,
  pool: WorldPool,
  from: number,
  replayed: ReadonlyMap<number, Verdict>,
): Promise<PastOrder[]> {
  const holdersOf = await holdersBySerial(pool);
  const byBand = new Map<number, PastOrder[]>();
  const { tick: to } = pool.world;
  let page = await store.journal(from, to);
  while (page.length > 0) {
    for (const { seq, tick, input, orderId: id, body: digest = '', verdict = replayed.get(seq) } of page) {
      if (input.type !== 'order' || id === undefined || !verdict) continue;
      const holders = (verdict.status === 'accepted' && holdersOf.get(verdict.order)) || [];
      const orders = byBand.get(input.band) ?? [];
      orders.push({ id, band: input.band, digest, tick, verdict, holders });
      byBand.set(input.band, orders);
    }
    for (const [band, orders] of byBand) {
      const oldest = orders.length - LIMITS.rememberedOrders;
      byBand.set(
        band,
        orders.filter(({ holders }, index) => index >= oldest || holders.length > 0),
      );
    }
    page = await store.journal(from, to, page[page.length - 1].seq);
  }
  return [...byBand.values()].flat();
}
