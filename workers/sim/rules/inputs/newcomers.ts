import { eastOf, southOf, TURN } from '../../engine/math/angles.ts';
import { mix, mixWide, Random } from '../../engine/math/random.ts';
import { FAR, FOOT } from '../../engine/math/units.ts';
import { NOBODY, NONE } from '../../engine/tables/table.ts';
import { isFirmGround, roomToEdge } from '../../engine/terrain/footing.ts';
import type { Point } from '../../engine/terrain/terrain.ts';
import { readSigns } from '../band-life/signs.ts';
import { adoptStrays } from '../bands/allies.ts';
import { addBand, isBand, MAX_MEMBERS, namesOfBands } from '../bands/bands.ts';
import { setOwner } from '../bands/owners.ts';
import { suitsNewPlayer } from '../bands/safe-start.ts';
import { noteStart, spawnMembers } from '../bands/update.ts';
import { tooManyAvatars } from '../game/avatars.ts';
import { isAlive, traitsOfSpecies } from '../perception/sides.ts';
import { giveNames, objectionToNames } from '../population/names.ts';
import { admitGroup, isClearing } from '../population/place.ts';
import { isAllyRole, mayOwn } from '../population/roles.ts';
import { hasRoomFor } from '../population/spawn.ts';
import { membersOfBand } from '../state/lookup.ts';
import { Role } from '../state/tables/codes.ts';
import type { Creature } from '../state/tables/creatures.ts';
import { MAX_NAME_LENGTH, SPARE_BANDS } from '../state/tables/side-tables.ts';
import type { World } from '../state/world.ts';
import { pointInWorld } from './addressing.ts';
import {
  acceptedFor,
  type BandInput,
  type Group,
  isRejection,
  type Rejection,
  reject,
  type SpawnInput,
  type Verdict,
} from './inputs.ts';

/** Serial. Makes the bands and creatures that an admin asks for in a running world. */

const DEFAULT_MEMBERS = 4;
/** A new band starts this far from the band or the herd that it is put beside: near, but out of the way. */
const BESIDE_BAND = 120 * FOOT;
const BESIDE_HERD = 450 * FOOT;
/** Within sight of a herd, and beyond the distance at which it bolts. */
const BESIDE_GAME = 280 * FOOT;
const BAND_ROOM = 15 * FOOT;
const TRIES = 200;

function accepted(world: World, made: Creature[]): Verdict {
  return acceptedFor(made.map((me) => world.creatures.id[me]));
}

function lacksRoom(world: World): Rejection {
  return reject(
    'world-full',
    `The world holds ${world.plan.capacity} creatures and carcasses, and has no room for so many more.`,
  );
}

/** The place of a herd of shy grazers, if there is one. It is drawn by id, since entries are in no fixed order. */
function pickHerd(world: World, random: Random, mayFly: boolean): Point | null {
  const { id, leader, species, role, x, z } = world.herds;
  const salt = random.below(FAR);
  let [picked, least] = [NONE, Number.POSITIVE_INFINITY];
  for (let herd = 0; herd < world.totals.herds[0]; herd++) {
    const lot = mixWide(salt, id[herd]);
    if (lot >= least || leader[herd] === NOBODY || role[herd] !== Role.Wild) continue;
    if (!mayFly && world.species.flies[species[herd]] === 1) continue;
    if (traitsOfSpecies(world, species[herd]).meetsThreat === 'flee') [picked, least] = [herd, lot];
  }
  return picked === NONE ? null : { x: x[picked], z: z[picked] };
}

function placeOfBand(world: World, band: number): Point {
  const { bands, creatures } = world;
  const lead = world.directory.sideOf(band).find((me) => me === bands.lead[band]);
  return lead === undefined
    ? { x: bands.startX[band], z: bands.startZ[band] }
    : { x: creatures.x[lead], z: creatures.z[lead] };
}

function findCampsite(world: World, { near, safeStart }: BandInput): Point | null {
  const { terrain } = world;
  const random = new Random(mix(mix(world.seedHash, world.tick), world.totals.bands[0]));
  const apart = near !== undefined ? BESIDE_BAND : safeStart ? BESIDE_GAME : BESIDE_HERD;
  let unsafe: Point | null = null;
  for (let attempt = 0; attempt < TRIES; attempt++) {
    const beside = near === undefined ? pickHerd(world, random, !safeStart) : placeOfBand(world, near);
    let { x, z } =
      (near !== undefined || attempt < TRIES / 2) && beside
        ? beside
        : { x: random.below(terrain.width), z: random.below(terrain.depth) };
    const [heading, distance] = [random.below(TURN), apart + attempt * FOOT];
    [x, z] = [x + eastOf(heading, distance), z + southOf(heading, distance)];
    if (roomToEdge(terrain, x, z) <= BAND_ROOM || !isClearing(world, x, z, BAND_ROOM)) continue;
    if (!safeStart || suitsNewPlayer(world, { x, z }, attempt < TRIES / 4)) return { x, z };
    unsafe ??= { x, z };
  }
  return unsafe;
}

/** It only reads, so a host can ask before it spends a tick on the band. */
export function objectionToBand(world: World, { name, members = DEFAULT_MEMBERS, near }: BandInput): Rejection | null {
  if (name.length === 0 || name.length > MAX_NAME_LENGTH)
    return reject('bad-name', `A band's name has 1 to ${MAX_NAME_LENGTH} characters.`);
  if (namesOfBands(world).includes(name))
    return reject('band-exists', `There is already a band ${JSON.stringify(name)}.`);
  if (!Number.isInteger(members) || members < 1 || members > MAX_MEMBERS)
    return reject('bad-size', `A band has 1 to ${MAX_MEMBERS} members.`);
  if (near !== undefined && !isBand(world, near)) return reject('unknown-band', 'There is no such band to start near.');
  if (world.totals.bands[0] === world.bands.lead.length)
    return reject('too-many-bands', `A running world takes ${SPARE_BANDS} new bands.`);
  return hasRoomFor(world, members) ? null : lacksRoom(world);
}

export function createBand(world: World, input: BandInput): Verdict {
  const { name, members = DEFAULT_MEMBERS, at } = input;
  const objection = objectionToBand(world, input);
  if (objection) return objection;
  const site = at ? pointInWorld(world, at) : findCampsite(world, input);
  if (isRejection(site)) return site;
  if (!site || !isFirmGround(world.terrain, site.x, site.z, world.settings.maxGrade))
    return reject('no-ground', 'There is no firm ground there. Give another point.');
  const band = addBand(world, name);
  const made = spawnMembers(world, band, members, site.x, site.z);
  noteStart(world, band);
  readSigns(world, band);
  // It is safe in camp until its first player comes.
  world.bands.leftAt[band] = world.tick;
  world.bands.camping[band] = world.bandRules.camps ? 1 : 0;
  return accepted(world, made);
}

/** Why `count` more cannot take a role, in that band or with that owner, if they cannot. */
export function objectionToRole(
  world: World,
  { role, band, count }: Pick<Group, 'role' | 'band' | 'count'>,
  owner: Creature,
  wantsOwner: boolean,
): Rejection | null {
  const canOwn = owner !== NOBODY && isAlive(world, owner) && mayOwn(world.creatures.role[owner], role);
  if ((isAllyRole(role) || wantsOwner) && !canOwn)
    return reject(
      'unknown-creature',
      'The owner must be a living band member, or for a pet a neutral or hostile person.',
    );
  if (role !== Role.Member) return tooManyAvatars(world, role, count);
  if (!isBand(world, band)) return reject('unknown-band', 'A member needs a band that exists.');
  const fits = membersOfBand(world, band).length + count <= MAX_MEMBERS;
  return fits ? null : reject('band-full', `A band has at most ${MAX_MEMBERS} members.`);
}

export function objectionToSpawn(world: World, { group, names = [] }: SpawnInput): Rejection | null {
  return (
    objectionToRole(world, group, world.directory.rowOf(group.owner), group.owner !== 0) ??
    (hasRoomFor(world, group.count) ? objectionToNames(world, names) : lacksRoom(world))
  );
}

export function spawnGroup(world: World, { group, names = [] }: SpawnInput): Verdict {
  const { creatures } = world;
  const owner = world.directory.rowOf(group.owner);
  const isAlly = isAllyRole(group.role);
  const made = admitGroup(world, {
    ...group,
    sneak: group.sneak && !(isAlly && creatures.band[owner] === NONE),
    band: isAlly ? creatures.band[owner] : group.role === Role.Member ? group.band : NONE,
  });
  if (!group.dead) for (const me of made) setOwner(world, me, owner);
  if (!group.dead && group.role === Role.Member) adoptStrays(world, made[0]);
  giveNames(
    world,
    names.map((name, place) => [name, creatures.id[made[place]]]),
  );
  return accepted(world, made);
}
