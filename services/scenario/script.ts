import { FOOT, type OrderInput, type WorldPlan } from '../../workers/sim/index.ts';
import type { Cast } from './cast.ts';
import { type Extent, feetOf, readPoint } from './quantities.ts';
import type { OrderEntry } from './schema.ts';
import type { Place } from './source.ts';
import { suggest } from './suggest.ts';

function checkAddress(place: Place, address: string | number, cast: Cast): string | number {
  cast.idOf(address, place);
  return address;
}

/** What can be known to be wrong now is refused now. The rest is judged when the order's tick comes. */
export function readScript(orders: OrderEntry[], place: Place, cast: Cast, extent: Extent): WorldPlan['script'] {
  const script = orders.map(({ tick = 0, band, to = 'all', at, ray, ...rest }, index) => {
    const here = place.at(index);
    if (!cast.bands.includes(band)) here.at('band').fail(`there is no band "${band}". ${suggest(band, cast.bands)}`);
    if (!at && !ray && rest.do === 'goto') here.fail('goto needs a point. Add "at: [x, z]".');
    if ((rest.do === 'act') !== (rest.activity !== undefined))
      here.fail('"do: act" and "activity" go together. Give both, or neither.');
    if (rest.target !== undefined) checkAddress(here.at('target'), rest.target, cast);
    const input = {
      ...rest,
      type: 'order' as const,
      seesAll: true,
      ray: ray && ({ from: ray.from.map(feetOf), direction: ray.direction } as OrderInput['ray']),
      band: cast.bands.indexOf(band),
      to:
        to === 'all'
          ? ('all' as const)
          : [to].flat().map((address, item) => checkAddress(here.at('to', item), address, cast)),
      at: at && (readPoint(here.at('at'), at, extent).map((length) => length / FOOT) as [number, number]),
    };
    return { tick, input };
  });
  return script.sort((a, b) => a.tick - b.tick);
}
