import { eastOf, southOf, TURN } from '../../engine/math/angles.ts';
import { mix, Random } from '../../engine/math/random.ts';
import { FOOT } from '../../engine/math/units.ts';
import { NOBODY, NONE } from '../../engine/tables/table.ts';
import { isFirmGround, roomToEdge } from '../../engine/terrain/footing.ts';
import type { Point } from '../../engine/terrain/terrain.ts';
import { adoptStrays } from '../bands/allies.ts';
import { addBand, isBand, MAX_MEMBERS, MAX_NAME_LENGTH, namesOfBands, SPARE_BANDS } from '../bands/bands.ts';
import { noteStart, spawnMembers } from '../bands/update.ts';
import { traitsOf } from '../perception/sides.ts';
import { admitGroup, isClearing } from '../population/place.ts';
import { hasRoomFor } from '../population/spawn.ts';
import { Life, Role } from '../state/codes.ts';
import type { Creature } from '../state/creatures.ts';
import { membersOfBand, rowOf } from '../state/lookup.ts';
import type { World } from '../state/world.ts';
import { pointInWorld } from './addressing.ts';
import { type BandInput, isRejection, type Rejection, reject, type SpawnInput, type Verdict } from './inputs.ts';

/** Serial. Makes the bands and creatures that an admin asks for in a running world. */

const DEFAULT_MEMBERS = 4;
/** A new band starts this far from the band or the herd that it is put beside: near, but out of the way. */
const BESIDE_BAND = 120 * FOOT;
const BESIDE_HERD = 450 * FOOT;
const BAND_ROOM = 15 * FOOT;
const TRIES = 200;

function accepted(world: World, made: Creature[]): Verdict {
  return { status: 'accepted', order: 0, creatures: made.map((me) => world.creatures.id[me]) };
}

function lacksRoom(world: World): Rejection {
  return reject(
    'world-full',
    `The world holds ${world.plan.capacity} creatures and carcasses, and has no room for so many more.`,
  );
}

/** A grazing herd's leader, if there is one to be found. */
function pickHerd(world: World, random: Random): Creature {
  const leader = world.totals.herds[0] === 0 ? NOBODY : world.herds.leader[random.below(world.totals.herds[0])];
  return leader !== NOBODY && traitsOf(world, leader).meetsThreat === 'flee' ? leader : NOBODY;
}

function findCampsite(world: World, near: number | undefined): Point | null {
  const { terrain, creatures, bands } = world;
  const random = new Random(mix(mix(world.seedHash, world.tick), world.totals.bands[0]));
  for (let attempt = 0; attempt < TRIES; attempt++) {
    const herd = near === undefined ? pickHerd(world, random) : NOBODY;
    if (near === undefined && herd === NOBODY && attempt < TRIES / 2) continue;
    let [x, z] =
      herd === NOBODY
        ? [random.below(terrain.width), random.below(terrain.depth)]
        : [creatures.x[herd], creatures.z[herd]];
    if (near !== undefined)
      [x, z] =
        bands.lead[near] === NOBODY
          ? [bands.startX[near], bands.startZ[near]]
          : [creatures.x[bands.lead[near]], creatures.z[bands.lead[near]]];
    const [heading, distance] = [random.below(TURN), (near === undefined ? BESIDE_HERD : BESIDE_BAND) + attempt * FOOT];
    [x, z] = [x + eastOf(heading, distance), z + southOf(heading, distance)];
    if (roomToEdge(terrain, x, z) > BAND_ROOM && isClearing(world, x, z, BAND_ROOM)) return { x, z };
  }
  return null;
}

export function createBand(world: World, { name, members = DEFAULT_MEMBERS, at, near }: BandInput): Verdict {
  if (name.length === 0 || name.length > MAX_NAME_LENGTH)
    return reject('bad-name', `A band's name has 1 to ${MAX_NAME_LENGTH} characters.`);
  if (namesOfBands(world).includes(name))
    return reject('band-exists', `There is already a band ${JSON.stringify(name)}.`);
  if (!Number.isInteger(members) || members < 1 || members > MAX_MEMBERS)
    return reject('bad-size', `A band has 1 to ${MAX_MEMBERS} members.`);
  if (near !== undefined && !isBand(world, near)) return reject('unknown-band', 'There is no such band to start near.');
  if (world.totals.bands[0] === world.bands.lead.length)
    return reject('too-many-bands', `A running world takes ${SPARE_BANDS} new bands.`);
  if (!hasRoomFor(world, members)) return lacksRoom(world);
  const site = at ? pointInWorld(world, at) : findCampsite(world, near);
  if (isRejection(site)) return site;
  if (!site || !isFirmGround(world.terrain, site.x, site.z, world.settings.maxGrade))
    return reject('no-ground', 'There is no firm ground there. Give another point.');
  const band = addBand(world, name);
  const made = spawnMembers(world, band, members, site.x, site.z);
  noteStart(world, band);
  // It is safe in camp until its first player comes.
  world.bands.leftAt[band] = world.tick;
  world.bands.camping[band] = world.plan.bandRules.camps ? 1 : 0;
  return accepted(world, made);
}

export function spawnGroup(world: World, { group }: SpawnInput): Verdict {
  const { creatures } = world;
  const owner = rowOf(world, group.owner);
  const isAlly = group.role === Role.Companion || group.role === Role.Warrior || group.role === Role.Pet;
  if (
    (isAlly || group.owner !== 0) &&
    (owner === NOBODY || creatures.life[owner] !== Life.Alive || creatures.role[owner] !== Role.Member)
  ) {
    return reject('unknown-creature', 'The owner must be a living band member.');
  }
  if (group.role === Role.Member) {
    if (!isBand(world, group.band)) return reject('unknown-band', 'A member needs a band that exists.');
    const members = membersOfBand(world, group.band).length;
    if (members + group.count > MAX_MEMBERS) return reject('band-full', `A band has at most ${MAX_MEMBERS} members.`);
  }
  if (!hasRoomFor(world, group.count)) return lacksRoom(world);
  const made = admitGroup(world, {
    ...group,
    band: isAlly ? creatures.band[owner] : group.role === Role.Member ? group.band : NONE,
  });
  if (!group.dead) for (const me of made) creatures.owner[me] = owner;
  if (!group.dead && group.role === Role.Member) adoptStrays(world, made[0]);
  return accepted(world, made);
}
