import { TICKS_PER_SECOND } from '../../engine/math/units.ts';
import { NOBODY, NONE } from '../../engine/tables/table.ts';
import { nameOfBand } from '../bands/bands.ts';
import { membersOf } from '../herds/herds.ts';
import { spanBetween } from '../perception/distances.ts';
import { flies } from '../perception/sides.ts';
import { canSee } from '../perception/sight.ts';
import { claimTemporaryRoute } from '../routing/entries.ts';
import { hasNoWay } from '../routing/route.ts';
import { wake } from '../state/due.ts';
import { eventAbout } from '../state/lookup.ts';
import { nameOfSpecies } from '../state/species-list.ts';
import { Flag, ROLE_NAMES } from '../state/tables/codes.ts';
import type { World } from '../state/world.ts';
import { encountersOf } from './encounter-table.ts';
/** Serial. Keeps a herd that has been sent to a band on its way, until they meet. From there its own brain takes over. */

export function sendHerd(world: World, herd: number, band: number, encounter: number): void {
  const { sentTo, sentAt, encounter: sentFor } = world.herds;
  [sentTo[herd], sentAt[herd], sentFor[herd]] = [band, world.tick, encounter];
  aimAtLead(world, herd);
}

function aimAtLead(world: World, herd: number): void {
  const { herds, creatures } = world;
  const lead = world.bands.lead[herds.sentTo[herd]];
  [herds.sentX[herd], herds.sentZ[herd]] = [creatures.x[lead], creatures.z[lead]];
  world.totals.herdAimedAt[0] = world.tick;
}

/** As places in the table. */
export function encountersUnderWay({ herds, totals }: World, band: number): number[] {
  const sentTo = herds.sentTo.subarray(0, totals.herds[0]);
  const entries: number[] = [];
  for (let herd = sentTo.indexOf(band); herd >= 0; herd = sentTo.indexOf(band, herd + 1))
    if (herds.leader[herd] !== NOBODY) entries.push(herds.encounter[herd]);
  return entries;
}

/** Each member notices for itself. */
export function recallHerds(world: World): void {
  world.herds.sentTo.fill(NONE, 0, world.totals.herds[0]);
}

/** It also turns back from a band whose players have left since it set out. */
function givesUp(world: World, herd: number): boolean {
  const { herds, bands, routes, tick } = world;
  const [band, route] = [herds.sentTo[herd], world.creatures.route[herds.leader[herd]]];
  const isCutOff = route !== NONE && routes.askedAt[route] >= herds.sentAt[herd] && hasNoWay(routes.status[route]);
  const isLate = tick - herds.sentAt[herd] > world.settings.encounterTime;
  return isCutOff || isLate || bands.lead[band] === NOBODY || bands.leftAt[band] > herds.sentAt[herd];
}

/** They have met when the band sees one of it nearby. One that gets right up to the lead unseen stops all the same. */
function meets(world: World, herd: number): boolean {
  const { herds, creatures, settings } = world;
  const band = herds.sentTo[herd];
  const lead = world.bands.lead[band];
  const near = membersOf(world, herd).filter((me) => spanBetween(world, me, lead) <= settings.meetRange);
  if (near.length === 0) return false;
  const side = world.directory.sideOf(band);
  const seen = near.find((me) => side.some((watcher) => canSee(world, watcher, me)));
  if (seen === undefined) return near.some((me) => spanBetween(world, me, lead) <= settings.closeRange);
  world.events?.push({
    kind: 'encounter',
    ...eventAbout(world, seen),
    band: nameOfBand(world, band),
    encounter: encountersOf(world)[herds.encounter[herd]].name,
    species: nameOfSpecies(world, creatures.species[seen]),
    role: ROLE_NAMES[creatures.role[seen]],
  });
  return true;
}

function guideHerd(world: World, herd: number): void {
  world.shards?.loadRows(membersOf(world, herd));
  if (givesUp(world, herd) || meets(world, herd)) {
    world.herds.sentTo[herd] = NONE;
    return;
  }
  aimAtLead(world, herd);
  for (const me of membersOf(world, herd)) {
    world.creatures.flags[me] |= Flag.Sent;
    if (!flies(world, me)) claimTemporaryRoute(world, me);
    wake(world, me);
  }
}

/** Each on its beat. While no herd is on its way, none is looked at. */
export function guideSentHerds(world: World): void {
  const { sentTo, beat, leader, id } = world.herds;
  if (world.tick - world.totals.herdAimedAt[0] > TICKS_PER_SECOND) return;
  const now = world.tick % TICKS_PER_SECOND;
  const due: number[] = [];
  for (let herd = 0; herd < world.totals.herds[0]; herd++)
    if (sentTo[herd] !== NONE && beat[herd] === now && leader[herd] !== NOBODY) due.push(herd);
  for (const herd of due.sort((a, b) => id[a] - id[b])) guideHerd(world, herd);
}
