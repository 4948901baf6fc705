import { FAR, FOOT, lengthOf, POINT } from '../../engine/math/units.ts';
import { NEVER, NOBODY } from '../../engine/tables/table.ts';
import { coverAt } from '../../engine/terrain/cover.ts';
import { COVERS } from '../../engine/terrain/cover-kinds.ts';
import { groundAt } from '../../engine/terrain/height.ts';
import { isLineClear } from '../../engine/terrain/sight-line.ts';
import type { Point } from '../../engine/terrain/terrain.ts';
import { floorUnder } from '../../engine/terrain/walls.ts';
import { distanceTo } from '../perception/distances.ts';
import { eyeHeightOf } from '../perception/sight.ts';
import { QUEST_SLOTS } from '../state/tables/band-life-tables.ts';
import { Role } from '../state/tables/codes.ts';
import type { Creature } from '../state/tables/creatures.ts';
import type { World } from '../state/world.ts';

/** Serial. Meat lies at each guards' post, and builds up again after it is taken. */

/** It is seen if this much of it is. */
const HOARD_HEIGHT = 3 * FOOT;

export function hoardRowsOf(world: World): number[] {
  return Array.from({ length: world.totals.hoards[0] }, (_, hoard) => hoard);
}

/** The hoards that a band has been told of and has yet to loot, oldest first. */
export function questsOf(world: World, band: number): number[] {
  const ids = world.quests.hoard.subarray(band * QUEST_SLOTS, (band + 1) * QUEST_SLOTS);
  return [...ids].filter((id) => id !== 0).map((id) => world.hoards.id.indexOf(id));
}

/** With more than it can keep in mind, it forgets the oldest. */
export function setQuests(world: World, band: number, hoards: number[]): void {
  const ids = hoards.slice(-QUEST_SLOTS).map((hoard) => world.hoards.id[hoard]);
  world.quests.hoard.fill(0, band * QUEST_SLOTS, (band + 1) * QUEST_SLOTS).set(ids, band * QUEST_SLOTS);
}

/** What clients call a hoard, and a quest for it. */
export function idOfHoard(world: World, hoard: number): string {
  return `h${world.hoards.id[hoard]}`;
}

/** In hundredths, but always whole pieces. */
export function meatInHoard(world: World, hoard: number): number {
  const { hoardMeat, hoardRefillTime } = world.settings;
  const refilled = Math.min(1, (world.tick - world.hoards.lootedAt[hoard]) / hoardRefillTime);
  return POINT * Math.floor(hoardMeat * refilled);
}

/** As far as a creature that stood there would be seen. */
function seesHoard(world: World, me: Creature, hoard: number): boolean {
  const { terrain, settings, creatures } = world;
  const [x, z] = [world.hoards.x[hoard], world.hoards.z[hoard]];
  const distance = distanceTo(world, me, x, z);
  if (distance > settings.sightRange) return false;
  if (distance > settings.coverSightRange && COVERS[coverAt(terrain, x, z)].conceals) return false;
  const top = groundAt(terrain, x, z) + floorUnder(terrain.walls, x, z, 0, FAR) + HOARD_HEIGHT;
  return isLineClear(terrain, creatures.x[me], eyeHeightOf(world, me), creatures.z[me], x, top, z);
}

export function hoardsSeenBy(world: World, side: Creature[]): number[] {
  return hoardRowsOf(world).filter((hoard) => side.some((me) => seesHoard(world, me, hoard)));
}

/** Of equals, the oldest. */
export function closestHoard(world: World, hoards: number[], { x, z }: Point): number | undefined {
  const distanceOf = (hoard: number) => lengthOf(world.hoards.x[hoard] - x, world.hoards.z[hoard] - z);
  return hoards.sort((a, b) => distanceOf(a) - distanceOf(b) || a - b)[0];
}

function addHoards(world: World): void {
  const { herds, hoards, totals } = world;
  const byPost = new Map(hoardRowsOf(world).map((hoard) => [`${hoards.x[hoard]} ${hoards.z[hoard]}`, hoard]));
  const guards: number[] = [];
  for (let herd = 0; herd < totals.herds[0]; herd++)
    if (herds.role[herd] === Role.Guard && herds.leader[herd] !== NOBODY) guards.push(herd);
  for (const herd of guards.sort((a, b) => herds.id[a] - herds.id[b])) {
    const [x, z] = [herds.homeX[herd], herds.homeZ[herd]];
    let hoard = byPost.get(`${x} ${z}`);
    if (hoard === undefined) {
      if (totals.hoards[0] === hoards.id.length) continue;
      hoard = totals.hoards[0]++;
      [hoards.id[hoard], hoards.x[hoard], hoards.z[hoard], hoards.lootedAt[hoard]] = [
        ++totals.lastHoard[0],
        x,
        z,
        NEVER,
      ];
      byPost.set(`${x} ${z}`, hoard);
    }
    [hoards.guards[hoard], hoards.guardedAt[hoard]] = [herds.species[herd], world.tick];
  }
}

/** One that a band is after stays, however long that band is away. */
function dropForsakenHoards(world: World): void {
  const { hoards, totals } = world;
  const sought = world.quests.hoard.subarray(0, totals.bands[0] * QUEST_SLOTS);
  const kept = hoardRowsOf(world).filter(
    (hoard) => world.tick - hoards.guardedAt[hoard] <= world.settings.hoardLife || sought.includes(hoards.id[hoard]),
  );
  if (kept.length === totals.hoards[0]) return;
  for (const column of Object.values(hoards)) column.set(kept.map((hoard) => column[hoard]));
  totals.hoards[0] = kept.length;
}

/** With each census, and when hoards are turned on or off. */
export function updateHoards(world: World): void {
  if (world.bandRules.hoards) {
    addHoards(world);
    dropForsakenHoards(world);
  } else if (world.totals.hoards[0] > 0) {
    world.totals.hoards[0] = 0;
    world.quests.hoard.fill(0);
  }
}
