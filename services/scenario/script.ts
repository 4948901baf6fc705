import { FOOT } from '../../workers/sim/math/units.ts';
import type { WorldPlan } from '../../workers/sim/world/world.ts';
import type { Cast } from './cast.ts';
import { type Extent, readPoint } from './quantities.ts';
import type { OrderEntry } from './schema.ts';
import type { Place } from './source.ts';
import { suggest } from './suggest.ts';

function checkAddress(place: Place, address: string | number, cast: Cast): string | number {
  if (typeof address === 'number' || cast.idByName.has(address)) return address;
  return place.fail(`no creature is named "${address}". ${suggest(address, [...cast.idByName.keys()])}`);
}

/** What can be known to be wrong now is refused now. The rest is judged when the order's tick comes. */
export function readScript(orders: OrderEntry[], place: Place, cast: Cast, extent: Extent): WorldPlan['script'] {
  const script = orders.map(({ tick = 0, band, to = 'all', at, ...rest }, index) => {
    const here = place.at(index);
    if (!cast.bands.includes(band)) here.at('band').fail(`there is no band "${band}". ${suggest(band, cast.bands)}`);
    if (at === undefined && rest.do === 'goto') here.fail('goto needs a point. Add "at: [x, z]".');
    if (rest.target !== undefined) checkAddress(here.at('target'), rest.target, cast);
    const input = {
      ...rest,
      type: 'order' as const,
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
