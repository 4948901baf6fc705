import { POINT } from '../../engine/math/units.ts';
import { deepFrozen } from '../../engine/tables/codes.ts';
import type { Point } from '../../engine/terrain/terrain.ts';
import { work } from '../decisions/actions/work.ts';
import type { OrderInput, Rejection } from '../inputs/inputs.ts';
import type { OrderTraits } from '../state/rulebook.ts';
import type { SettingName } from '../state/settings.ts';
import type { Action } from '../state/tables/codes.ts';
import type { Creature } from '../state/tables/creatures.ts';
import { type Outcome, Style } from '../state/tables/order-codes.ts';
import type { World } from '../state/world.ts';

/** Where a task is done, and the serial number of the sign that leads there, if one does. */
export interface Site extends Point {
  sign?: number;
}

/** An order that has been found good, as one creature gets it. */
export interface Command extends Site {
  serial: number;
  kind: OrderKind;
  subject: Creature;
}

/** Whom an order can be about. */
export interface Subject {
  /** Completes "It is not ...". */
  readonly says: string;
  /** Asked when the order is given, and for as long as it stands. */
  fits(world: World, me: Creature, other: Creature): boolean;
  /** With no target or point given: `closest` to the doer, `none`, `refuse`, or for one of the party, the `lead`. */
  readonly otherwise: 'closest' | 'none' | 'refuse' | 'lead';
  /** How the task ends when its subject no longer fits, if not as `target-gone`. */
  outcome?(world: World, other: Creature): Outcome;
}

export const SLOTS = ['task', 'stance', 'weapon', 'target'] as const;

export interface OrderKind {
  readonly name: string;
  /** Its label and key in the viewer's menu. One without a label is left out. */
  readonly says?: string;
  readonly key?: string;
  /** A creature holds one order in each, and one more that waits for the signal. A newer order replaces an older. */
  readonly slot: (typeof SLOTS)[number];
  readonly traits: OrderTraits;
  /** The order that it counts as, once started. */
  readonly becomes?: string;

  /** Whether only a band's side can take it, as is so of every activity. */
  readonly needsBand?: boolean;
  readonly needsPoint?: boolean;
  readonly subject?: Subject;
  /** For a task that is about a place: finds it when the order is given. All who get the order share the work there. */
  locate?(world: World, order: OrderInput, doer: Creature, point: Point | null): Site | Rejection;
  /** The setting that gives its price in meat, which is paid on completion. */
  readonly price?: SettingName;
  /** Whether it reaches anyone who holds an order, at any range. */
  readonly reachesAll?: boolean;
  /** Why this creature cannot take it, if it cannot. */
  objection?(world: World, me: Creature, command: Command): Rejection | null;

  /** For an order that takes no time and cannot wait for the signal. It returns those who did it. */
  atOnce?(world: World, order: OrderInput, party: Creature[], kinds: readonly OrderKind[]): Creature[] | Rejection;
  /** Where a task with no subject sets out for, if not where the doer stands. */
  place?(world: World, me: Creature, command: Command): Point | undefined;
  start?(world: World, me: Creature, command: Command): void;
  /** What a task does each tick. It is compiled, like a brain's lines. */
  act(world: World, me: Creature, entry: number): Action;

  /** What an activity is seen to do while at work, and the words for that if the action is new. */
  readonly action: string;
  readonly doing?: string;
  /** The setting that gives the work's length. Without one, `complete` is asked on every tick of work. */
  readonly duration?: SettingName;
  /** Brings about what the work was for. With `Outcome.None`, the work goes on. */
  complete?(world: World, me: Creature, subject: Creature): Outcome;
}

type Declared = Partial<Omit<OrderKind, 'traits'>> & { name: string; traits?: Partial<OrderTraits> };

const USUAL_TRAITS: OrderTraits = {
  isActivity: false,
  attacks: false,
  needsSight: false,
  weapon: Style.Best,
  bravesDanger: false,
  outranksDanger: false,
  strikesFromHiding: false,
  perches: false,
};

export function defineOrder(order: Declared): OrderKind {
  return deepFrozen({
    slot: 'task',
    act: work,
    action: 'stand',
    ...order,
    traits: { ...USUAL_TRAITS, ...order.traits },
  });
}

export function defineActivity(activity: Declared): OrderKind {
  return defineOrder({ ...activity, needsBand: true, traits: { ...activity.traits, isActivity: true } });
}

/** In hundredths. */
export function priceOf(world: World, { price }: OrderKind): number {
  return price === undefined ? 0 : POINT * world.settings[price];
}
