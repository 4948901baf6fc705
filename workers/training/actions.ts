import {
  type Creature,
  clamp,
  eastOf,
  FOE,
  FOOT,
  isInParty,
  Life,
  NOBODY,
  type OrderInput,
  Sneak,
  Style,
  southOf,
  TURN,
  traitsOfSpecies,
  Weapon,
  type World,
} from '../sim/index.ts';
import { type BandView, LISTED_CREATURES } from './band-view.ts';

/** An order as a socket takes it, without its id. */
export type PlainOrder = Pick<OrderInput, 'to' | 'do' | 'activity' | 'at' | 'target'>;

/** What one member can be told in a step. Each is at most one ordinary order, and goes only by what the band sees. */
interface MemberAction {
  name: string;
  /** Always, if left out. */
  isOpen?(view: BandView, me: Creature, slot: number): boolean;
  order(view: BandView, me: Creature, slot: number): PlainOrder;
}

const STRIDE = 30 * FOOT;
const POINTS = ['north', 'north-east', 'east', 'south-east', 'south', 'south-west', 'west', 'north-west'];

const isPerson = (world: World, me: Creature) => traitsOfSpecies(world, world.creatures.species[me]).isPerson;
const isSneaking = ({ world }: BandView, me: Creature) => world.creatures.sneak[me] !== Sneak.Off;
const styleOf = ({ world }: BandView, me: Creature) => world.orders.style[world.creatures.orders[me]];
const carcassIn = ({ world, others }: BandView) => others.find((row) => world.creatures.life[row] === Life.Carcass);
const plain = (name: string, isOpen?: MemberAction['isOpen']) => ({ name, isOpen, order: () => ({ do: name }) });

export function carriesMissiles(world: World, me: Creature): boolean {
  return (world.creatures.weapons[me] & (Weapon.Spear | Weapon.Rock)) !== 0;
}

function go(point: string, index: number): MemberAction {
  const heading = (index * TURN) / POINTS.length;
  return {
    name: `go-${point}`,
    order: ({ world: { creatures, terrain } }, me) => ({
      do: 'goto',
      at: [
        clamp(creatures.x[me] + eastOf(heading, STRIDE), FOOT, terrain.width - FOOT) / FOOT,
        clamp(creatures.z[me] + southOf(heading, STRIDE), FOOT, terrain.depth - FOOT) / FOOT,
      ],
    }),
  };
}

function onClosestFoe(name: string): MemberAction {
  return {
    name,
    isOpen: ({ closestFoes }, _, slot) => closestFoes[slot] !== NOBODY,
    order: ({ world, closestFoes }, _, slot) => ({ do: name, target: world.creatures.id[closestFoes[slot]] }),
  };
}

function attackListed(row: number): MemberAction {
  return {
    name: `attack-${row}`,
    isOpen: ({ world, others }, me) => row < others.length && FOE.fits(world, me, others[row]),
    order: (view, me) => ({
      do: isSneaking(view, me) ? 'stealth-attack' : 'attack',
      target: view.world.creatures.id[view.others[row]],
    }),
  };
}

const ORDERING: MemberAction[] = [
  plain('wait'),
  ...POINTS.map(go),
  plain('follow', ({ world, band }, me) => world.bands.lead[band] !== me),
  plain('stealth', (view, me) => !isSneaking(view, me)),
  plain('no-stealth', isSneaking),
  plain('hand-weapon', (view, me) => isPerson(view.world, me) && styleOf(view, me) !== Style.Hand),
  plain('missile-weapon', (view, me) => carriesMissiles(view.world, me) && styleOf(view, me) !== Style.Missile),
  plain('run-away'),
  {
    name: 'butcher',
    isOpen: (view, me) => carcassIn(view) !== undefined && isPerson(view.world, me),
    order: (view) => ({ do: 'act', activity: 'butcher', target: view.world.creatures.id[carcassIn(view) ?? NOBODY] }),
  },
  onClosestFoe('attack'),
  onClosestFoe('stealth-attack'),
  ...Array.from({ length: LISTED_CREATURES }, (_, row) => attackListed(row)),
];

/** By code. The first gives no order, and is never masked. */
export const ACTIONS = ['carry-on', ...ORDERING.map(({ name }) => name)];

const takesOrders = ({ world }: BandView, me: Creature) => me !== NOBODY && isInParty(world, me);

/** A row for each slot, with 1 for each action that it can take. `mask` must be all zeros. */
export function writeMask(view: BandView, mask: Int8Array): void {
  view.members.forEach((me, slot) => {
    const first = slot * ACTIONS.length;
    mask[first] = 1;
    if (!takesOrders(view, me)) return;
    for (let place = 0; place < ORDERING.length; place++)
      if (ORDERING[place].isOpen?.(view, me, slot) !== false) mask[first + 1 + place] = 1;
  });
}

/** The orders for an action code in each slot. One that is masked gives none. */
export function ordersOf(view: BandView, actions: ArrayLike<number>): PlainOrder[] {
  const orders: PlainOrder[] = [];
  view.members.forEach((me, slot) => {
    if (actions[slot] === 0 || !takesOrders(view, me)) return;
    const action = ORDERING[actions[slot] - 1];
    if (action.isOpen?.(view, me, slot) === false) return;
    const order = action.order(view, me, slot);
    order.to = [view.world.creatures.id[me]];
    orders.push(order);
  });
  return orders;
}
