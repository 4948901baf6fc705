import { POINT } from '../../engine/math/units.ts';
import { deedOf } from '../bands/bands.ts';
import { nameOfSpecies } from '../state/species-list.ts';
import type { Creature } from '../state/tables/creatures.ts';
import type { World } from '../state/world.ts';
import { closestHoard, hoardRowsOf, idOfHoard, meatInHoard, questsOf, setQuests } from './hoards.ts';

/** Serial. A quest is a hoard that a band has been told of. It is done when the band loots that hoard. */

function reportQuest(world: World, me: Creature, hoard: number, status: 'given' | 'done'): void {
  const guards = nameOfSpecies(world, world.hoards.guards[hoard]);
  world.events?.push({ kind: 'quest', ...deedOf(world, me), status, quest: idOfHoard(world, hoard), guards });
}

/** Only one that is at least half full is worth telling of, or a band could do the same quest every minute. */
export function tellOfHoard(world: World, teller: Creature, me: Creature): void {
  const { x, z, band } = world.creatures;
  const isWorthIt = (hoard: number) => 2 * meatInHoard(world, hoard) >= POINT * world.settings.hoardMeat;
  const hoard = closestHoard(world, hoardRowsOf(world).filter(isWorthIt), { x: x[teller], z: z[teller] });
  const quests = questsOf(world, band[me]);
  if (hoard === undefined || quests.includes(hoard)) return;
  setQuests(world, band[me], [...quests, hoard]);
  reportQuest(world, me, hoard, 'given');
}

export function finishQuest(world: World, me: Creature, hoard: number): void {
  const band = world.creatures.band[me];
  const quests = questsOf(world, band);
  if (!quests.includes(hoard)) return;
  setQuests(
    world,
    band,
    quests.filter((other) => other !== hoard),
  );
  reportQuest(world, me, hoard, 'done');
}
