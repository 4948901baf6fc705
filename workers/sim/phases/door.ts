/** Serial. The one way in for whatever comes from outside: the scenario's orders first, then the host's inputs. */

import { dropRoute } from '../ai/route.ts';
import { FOOT } from '../math/units.ts';
import { distanceBetween, radiusOf } from '../space/measures.ts';
import { roomToEdge } from '../terrain/footing.ts';
import type { Creature } from '../world/creatures.ts';
import type { Input, OrderInput, Rejection, Verdict } from '../world/inputs.ts';
import { reject } from '../world/inputs.ts';
import { idOf, sideOf } from '../world/lookup.ts';
import { NOBODY } from '../world/table.ts';
import { OrderStatus, Sneak, Task } from '../world/words.ts';
import type { World } from '../world/world.ts';
import { endOrder, reportOrder } from './order-status.ts';

function addressees(world: World, order: OrderInput): Creature[] | Rejection {
  const side = sideOf(world, order.band);
  const lead = world.bands.lead[order.band];
  if (lead === NOBODY) return reject('no-party', 'No member of the band is alive.');
  const isInParty = (me: Creature) => distanceBetween(world, me, lead) <= world.settings.partyRange;
  if (order.to === undefined || order.to === 'all') return side.filter(isInParty);
  const chosen = new Set<Creature>();
  for (const address of order.to) {
    const me = side.find((row) => world.creatures.id[row] === idOf(world, address));
    if (me === undefined)
      return reject('unknown-creature', `The band has no living creature ${JSON.stringify(address)}.`);
    if (!isInParty(me)) {
      const range = world.settings.partyRange / FOOT;
      return reject('out-of-range', `${JSON.stringify(address)} is more than ${range} ft from the lead.`);
    }
    chosen.add(me);
  }
  return chosen.size > 0 ? side.filter((me) => chosen.has(me)) : reject('no-party', 'The order is to nobody.');
}

const ORDERS = ['goto', 'follow', 'stealth', 'no-stealth'];

function admitOrder(world: World, order: OrderInput): Verdict {
  const { orders, creatures, terrain } = world;
  if (!ORDERS.includes(order.do))
    return reject('unknown-order', `There is no order ${JSON.stringify(order.do)}. Use one of: ${ORDERS.join(', ')}.`);
  if (order.do === 'goto' && !order.at) return reject('needs-point', 'goto needs a point: give "at": [x, z].');
  const [x, z] = (order.at ?? [0, 0]).map((feet) => Math.round(feet * FOOT));
  if (!(roomToEdge(terrain, x, z) >= 0)) {
    return reject('outside-world', `The world runs from [0, 0] to [${terrain.width / FOOT}, ${terrain.depth / FOOT}].`);
  }
  const everyone = addressees(world, order);
  if (!Array.isArray(everyone)) return everyone;
  const leader =
    order.do === 'follow'
      ? addressees(world, { ...order, to: [order.target ?? creatures.id[world.bands.lead[order.band]]] })
      : [NOBODY];
  if (!Array.isArray(leader)) return leader;
  const party = everyone.filter((me) => me !== leader[0]);

  const serial = ++world.totals.lastOrder[0];
  for (const me of party) {
    if (order.do === 'stealth') creatures.sneak[me] ||= Sneak.Hidden;
    else if (order.do === 'no-stealth') creatures.sneak[me] = Sneak.Off;
    else {
      const entry = creatures.orders[me];
      const radius = radiusOf(world, me);
      endOrder(world, entry, 'replaced', 'new-order');
      orders.task[entry] = order.do === 'goto' ? Task.Goto : Task.Follow;
      orders.subject[entry] = leader[0];
      orders.x[entry] = Math.max(radius, Math.min(x, terrain.width - radius));
      orders.z[entry] = Math.max(radius, Math.min(z, terrain.depth - radius));
      orders.arrived[entry] = 0;
      dropRoute(world, me);
      orders.serial[entry] = serial;
      orders.status[entry] = OrderStatus.Active;
      reportOrder(world, entry, 'accepted');
    }
  }
  return { status: 'accepted', order: serial, creatures: party.map((me) => creatures.id[me]) };
}

export function admitInputs(world: World, inputs: readonly Input[]): Verdict[] {
  const { script, bands } = world.plan;
  const { scripted } = world.totals;
  while (scripted[0] < script.length && script[scripted[0]].tick < world.tick) {
    const { input } = script[scripted[0]++];
    const verdict = admitOrder(world, input);
    // Nobody waits for the answer to a scenario's order, so a refusal goes out as an event.
    if (verdict.status === 'rejected')
      world.events?.push({ kind: 'order', tick: world.tick, band: bands[input.band], ...verdict });
  }
  return inputs.map((input) =>
    input.type === 'order' ? admitOrder(world, input) : { status: 'accepted', order: 0, creatures: [] },
  );
}
