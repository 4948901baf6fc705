import { TICKS_PER_SECOND } from '../../engine/math/units.ts';
import { NOBODY } from '../../engine/tables/table.ts';
import { lookNow } from '../state/due.ts';
import { definePlacePhase } from '../state/phase.ts';
import { addRequest, RequestKind } from '../state/requests.ts';
import { Flag } from '../state/tables/codes.ts';
import type { Creature } from '../state/tables/creatures.ts';
import type { World } from '../state/world.ts';

/** Those who eat from one carcass take their mouthfuls in id order. */
export const bite = definePlacePhase({
  name: 'bite',
  reads: ['quarry', 'meat', 'hunger', 'flags'],
  writes: ['meat', 'hunger', 'flags', 'meal', 'lookAt'],
  range: ({ settings, step }) => 2 * (settings.eatRange + step),
  length: (world) => world.totals.eaters[0],
  subjectOf: (world, item) => world.creatures.quarry[world.lists.eaters[item]],
  apply(world, items) {
    const { id } = world.creatures;
    for (const eater of items.map((item) => world.lists.eaters[item]).sort((a, b) => id[a] - id[b]))
      takeBite(world, eater);
  },
});

function takeBite(world: World, eater: Creature): void {
  const { quarry, meat, species, hunger, flags, meal } = world.creatures;
  const carcass = quarry[eater];
  if (meat[carcass] <= 0) return;
  const appetite = world.species.appetite[species[eater]];
  const mouthful = Math.min(meat[carcass], Math.ceil((appetite * TICKS_PER_SECOND) / world.settings.mealTime));
  meat[carcass] -= mouthful;
  // A second's hunger is added back on the same beat, so that much more comes off.
  const relief = Math.ceil((world.species.hungryAfter[species[eater]] * mouthful) / appetite) + TICKS_PER_SECOND;
  hunger[eater] = Math.max(0, hunger[eater] - relief);
  if (hunger[eater] === 0) {
    flags[eater] &= ~Flag.Hunting;
    meal[eater] = NOBODY;
    lookNow(world, eater);
  }
  if (meat[carcass] === 0) addRequest(world, RequestKind.Remove, carcass);
}
