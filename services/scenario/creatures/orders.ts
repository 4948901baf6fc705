import { FOOT, type OrderInput, type WorldPlan } from '../../../workers/sim/index.ts';
import type { Place } from '../input/source.ts';
import { suggest } from '../input/suggest.ts';
import { type Extent, feetOf, readPoint } from '../quantities.ts';
import type { OrderEntry } from '../schema.ts';
import type { CreatureList } from './creature-list.ts';

/** Checks what does not depend on the world's state. The rest is checked on the order's tick. */
export function readOrders(
  orders: OrderEntry[],
  place: Place,
  creatures: CreatureList,
  extent: Extent,
): WorldPlan['script'] {
  const script = orders.map(({ tick = 0, band, to = 'all', at, ray, ...rest }, index) => {
    const here = place.at(index);
    if (!creatures.bands.includes(band))
      here.at('band').fail(`there is no band "${band}". ${suggest(band, creatures.bands)}`);
    if (!at && !ray && rest.do === 'goto') here.fail('goto needs a point. Add "at: [x, z]".');
    if ((rest.do === 'act') !== (rest.activity !== undefined))
      here.fail('"do: act" and "activity" go together. Give both, or neither.');
    if (rest.target !== undefined) creatures.idOf(rest.target, here.at('target'));
    const addresses = to === 'all' ? [] : [to].flat();
    for (const [item, address] of addresses.entries()) creatures.idOf(address, here.at('to', item));
    const input = {
      ...rest,
      type: 'order' as const,
      seesAll: true,
      ray: ray && ({ from: ray.from.map(feetOf), direction: ray.direction } as OrderInput['ray']),
      band: creatures.bands.indexOf(band),
      to: to === 'all' ? ('all' as const) : addresses,
      at: at && (readPoint(here.at('at'), at, extent).map((length) => length / FOOT) as [number, number]),
    };
    return { tick, input };
  });
  return script.sort((a, b) => a.tick - b.tick);
}
