import { deepFrozen } from '../../engine/tables/codes.ts';
import * as declared from '../orders/index.ts';
import { defineOrder, type OrderKind } from './define-order.ts';

const byName = (a: OrderKind, b: OrderKind) => (a.name < b.name ? -1 : 1);

/** By code, so the first stands for having no task. */
export const ORDERS: readonly OrderKind[] = deepFrozen([
  defineOrder({ name: 'none' }),
  ...Object.values(declared).sort(byName),
]);

/** What `do` can be, and with `do: act`, what `activity` can. */
export const ORDER_NAMES = [
  ...new Set(ORDERS.slice(1).map(({ name, traits }) => (traits.isActivity ? 'act' : name))),
].sort();
export const ACTIVITY_NAMES = ORDERS.filter(({ traits }) => traits.isActivity).map(({ name }) => name);
