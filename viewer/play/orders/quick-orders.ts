import type { OrderSummary, Welcome } from '../../../proto/messages.ts';
import type { Drawn } from '../../scene/creatures/finder.ts';
import { summaryOf } from '../words.ts';

/** The orders that suit a creature, the usual one first. Another band gets none, unless bands may fight. */
export function quickOrdersFor(welcome: Welcome, one: Pick<Drawn, 'alive' | 'role' | 'band'>): OrderSummary[] {
  const isRival = one.alive && one.band !== null && one.band !== welcome.band;
  if (isRival && !welcome.pvp) return [];
  const kind = !one.alive ? 'carcass' : isRival ? 'hostile' : one.role;
  return (welcome.quickOrders?.[kind] ?? []).flatMap((name) => summaryOf(welcome, name) ?? []);
}
