import { NOBODY, NONE } from '../../engine/tables/table.ts';
import { giveOrder, kindOfOrder } from '../inputs/admit-order.ts';
import { isRejection, type OrderInput, type Rejection, reject, type Verdict } from '../inputs/inputs.ts';
import { isAlive, traitsOf } from '../perception/sides.ts';
import type { Creature } from '../state/tables/creatures.ts';
import type { World } from '../state/world.ts';
import { isAvatar } from './avatars.ts';

/** Serial. A game's order, which reaches the creatures that it names wherever they are and whoever they belong to. */

function addresseesOf(world: World, { to }: OrderInput): Creature[] | Rejection {
  if (!Array.isArray(to)) return reject('no-party', 'A game has no party. List the creatures in "to".');
  const chosen = new Set<Creature>();
  for (const address of to) {
    const me = world.directory.rowOf(address);
    if (me === NOBODY || !isAlive(world, me))
      return reject('unknown-creature', `There is no living creature ${JSON.stringify(address)}.`);
    if (isAvatar(world, me)) return reject('cannot', `${JSON.stringify(address)} is an avatar. Send it a "move".`);
    if (!traitsOf(world, me).hasReflexes)
      return reject('cannot', `${JSON.stringify(address)} is still, subdued or captured, and takes no orders.`);
    chosen.add(me);
  }
  return [...chosen].sort((a, b) => world.creatures.id[a] - world.creatures.id[b]);
}

export function admitGameOrder(world: World, order: OrderInput): Verdict {
  const kind = kindOfOrder(order);
  if (isRejection(kind)) return kind;
  const party = addresseesOf(world, order);
  if (isRejection(party)) return party;
  if (!kind.needsBand) return giveOrder(world, { ...order, seesAll: true }, kind, party);
  const bands = new Set(party.map((me) => world.creatures.band[me]));
  if (bands.has(NONE) || bands.size > 1) return reject('needs-band', `${kind.name} is for creatures of one band.`);
  return giveOrder(world, { ...order, band: [...bands][0], seesAll: true }, kind, party);
}
