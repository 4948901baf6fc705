import type { StandingOrder as ToldOrder } from '../../proto/messages.ts';
import {
  deferredRowsOf,
  FOOT,
  idOfSign,
  idOrNull,
  isInParty,
  NO_TASK,
  NOBODY,
  ORDERS,
  Outcome,
  POINT,
  ROLE_NAMES,
  sideOf,
  type World,
} from '../sim/index.ts';

export interface StandingOrder extends Omit<ToldOrder, 'id'> {
  /** The serial number of the order, which the host ties to the client's id for it. */
  order: number;
}

export interface CreatureOrders {
  creature: number;
  role: string;
  /** Whether it is near enough to the lead to take orders. */
  inParty: boolean;
  weapon: 'best' | 'hand-weapon' | 'missile-weapon';
  designated: number | null;
  /** Its task, if any, and then those that wait for the signal. */
  orders: StandingOrder[];
}

export interface BandState {
  lead: number | null;
  meat: number;
  camping: boolean;
  creatures: CreatureOrders[];
}

const STATUS_NAMES = ['done', 'active', 'suspended', 'done'] as const;
const STYLE_NAMES = ['best', 'hand-weapon', 'missile-weapon'] as const;

function describe(world: World, code: number, table: World['orders' | 'deferred'], row: number) {
  const { name, traits, needsPoint, locate } = ORDERS[code];
  const [x, z, sign, subject] = [table.x[row], table.z[row], table.sign[row], table.subject[row]];
  return {
    ...(traits.isActivity ? { do: 'act', activity: name } : { do: name }),
    ...(sign !== 0
      ? { sign: idOfSign(sign) }
      : (needsPoint || locate) && { at: [x / FOOT, z / FOOT] as [number, number] }),
    ...(subject !== NOBODY && { target: world.creatures.id[subject] }),
  };
}

function ordersOf(world: World, entry: number): StandingOrder[] {
  const { orders, deferred } = world;
  const task = orders.task[entry];
  const standing: StandingOrder[] = [];
  if (task !== NO_TASK && orders.outcome[entry] === Outcome.None) {
    const about = describe(world, task, orders, entry);
    standing.push({ order: orders.serial[entry], ...about, status: STATUS_NAMES[orders.status[entry]] });
  }
  for (const row of deferredRowsOf(world, entry)) {
    const about = describe(world, deferred.order[row], deferred, row);
    standing.push({ order: deferred.serial[row], ...about, status: 'waiting-for-signal' });
  }
  return standing;
}

export function stateOfBand(world: World, band: number): BandState {
  const { creatures, orders, bands } = world;
  return {
    lead: idOrNull(world, bands.lead[band]),
    meat: bands.meat[band] / POINT,
    camping: bands.camping[band] === 1,
    creatures: sideOf(world, band).map((me) => ({
      creature: creatures.id[me],
      role: ROLE_NAMES[creatures.role[me]],
      inParty: isInParty(world, me),
      weapon: STYLE_NAMES[orders.style[creatures.orders[me]]],
      designated: idOrNull(world, orders.designated[creatures.orders[me]]),
      orders: ordersOf(world, creatures.orders[me]),
    })),
  };
}
