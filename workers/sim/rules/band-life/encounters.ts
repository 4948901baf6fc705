import { eastOf, southOf, TURN } from '../../engine/math/angles.ts';
import { mix, Random } from '../../engine/math/random.ts';
import { FAR, FOOT, TICKS_PER_SECOND, WHOLE } from '../../engine/math/units.ts';
import { NOBODY, NONE } from '../../engine/tables/table.ts';
import { coverAt } from '../../engine/terrain/cover.ts';
import { COVER_NAMES } from '../../engine/terrain/cover-kinds.ts';
import { roomToEdge } from '../../engine/terrain/footing.ts';
import type { Point } from '../../engine/terrain/terrain.ts';
import { isBand } from '../bands/bands.ts';
import { herdsAround } from '../herds/census.ts';
import { membersOf } from '../herds/herds.ts';
import {
  acceptedFor,
  type EncounterInput,
  isRejection,
  type Rejection,
  reject,
  type Verdict,
} from '../inputs/inputs.ts';
import { isStraightWayOpen } from '../movement/ground.ts';
import { distanceTo } from '../perception/distances.ts';
import { Kind } from '../perception/kinds.ts';
import { isFull } from '../population/ledger.ts';
import { admitGroup, isClearing, plainGroup, spreadOf } from '../population/place.ts';
import { hasRoomFor } from '../population/spawn.ts';
import type { Encounter } from '../state/band-rules.ts';
import { Purpose } from '../state/roll.ts';
import { speciesOf } from '../state/species-list.ts';
import { Role } from '../state/tables/codes.ts';
import type { Creature } from '../state/tables/creatures.ts';
import type { World } from '../state/world.ts';
import { encountersOf } from './encounter-table.ts';
import { encountersUnderWay, sendHerd } from './sent-herds.ts';

/** Serial. Picks what a band meets, and sends it on its way. */

const TRIES = 24;

/** In ranges of sight from the lead. */
const ARRIVAL_DISTANCE = 2;

function randomFor(world: World, band: number): Random {
  return new Random(mix(mix(mix(world.seedHash, world.tick), band), Purpose.Encounter));
}

/** The nearest such group that is free to come, and is not already at hand. */
function findGroup(world: World, band: number, species: number, role: Role, limit: number): number | undefined {
  const { herds, settings } = world;
  const lead = world.bands.lead[band];
  const distanceOf = (herd: number) => distanceTo(world, lead, herds.x[herd], herds.z[herd]);
  return herdsAround(world, lead, settings.encounterRange, (other) => other === species)
    .filter((herd) => herds.role[herd] === role && herds.isOpen[herd] === 1 && herds.size[herd] <= limit)
    .filter((herd) => herds.sentTo[herd] === NONE || herds.sentTo[herd] === band)
    .filter((herd) => distanceOf(herd) > settings.sightRange && distanceOf(herd) <= settings.encounterRange)
    .sort((a, b) => distanceOf(a) - distanceOf(b) || herds.id[a] - herds.id[b])[0];
}

/** Out of the sight of every band and avatar, and if it can be, with a straight way to the lead. */
function findWayIn(world: World, lead: Creature, room: number, random: Random): Point | null {
  const { terrain, settings, creatures } = world;
  const distance = ARRIVAL_DISTANCE * (settings.sightRange + room);
  let roundabout: Point | null = null;
  for (let attempt = 0; attempt < TRIES; attempt++) {
    const heading = random.below(TURN);
    const [x, z] = [creatures.x[lead] + eastOf(heading, distance), creatures.z[lead] + southOf(heading, distance)];
    if (roomToEdge(terrain, x, z) < room || !isClearing(world, x, z, room)) continue;
    const near = world.directory.around(x, z, settings.sightRange + room, Kind.WithRole);
    if (near.some((other) => creatures.orders[other] !== NONE)) continue;
    if (isStraightWayOpen(world, lead, x, z)) return { x, z };
    roundabout ??= { x, z };
  }
  return roundabout;
}

function bringIn(world: World, band: number, species: number, encounter: Encounter, limit: number): number | Rejection {
  const { name, role, arrives, least, most } = encounter;
  if (!arrives) return reject('none-near', `No group for "${name}" is near the band, and the table lets none arrive.`);
  const random = randomFor(world, band);
  const count = random.between(least, Math.min(most, limit));
  if (isFull(world, count) || !hasRoomFor(world, count))
    return reject('world-full', `No group for "${name}" is near the band, and the world has no room for more.`);
  const group = { ...plainGroup(world, species, 0, 0), role, count, spread: 2 * count * world.species.radius[species] };
  const place = findWayIn(world, world.bands.lead[band], spreadOf(world, group) + FOOT, random);
  if (!place) return reject('no-ground', `There is no firm ground out of sight where "${name}" could arrive.`);
  const [leader] = admitGroup(world, { ...group, ...place, hunger: role === Role.Wild ? WHOLE : 0 });
  return world.creatures.herd[leader];
}

/** `entry` is a place in the table, and `limit` the most who may come. Returns the herd that is now on its way. */
function startEncounter(world: World, band: number, entry: number, limit = FAR): number | Rejection {
  const encounter = encountersOf(world)[entry];
  const species = speciesOf(world).findIndex(({ name }) => name === encounter.species);
  if (species < 0) return reject('unknown-species', `The world has no species "${encounter.species}".`);
  const herd =
    findGroup(world, band, species, encounter.role, limit) ?? bringIn(world, band, species, encounter, limit);
  if (!isRejection(herd)) sendHerd(world, herd, band, entry);
  return herd;
}

/** By weight, from those that are not already on their way, and again for as long as what is drawn cannot come. */
function drawEncounter(world: World, band: number, random: Random): void {
  const lead = world.bands.lead[band];
  const cover = COVER_NAMES[coverAt(world.terrain, world.creatures.x[lead], world.creatures.z[lead])];
  const table = encountersOf(world);
  // Chance sends no raiders who would be a match for the band. An admin may.
  const limits = table.map(({ role }) => (role === Role.Hostile ? world.directory.sideOf(band).length - 1 : FAR));
  const weights = table.map((encounter, entry) =>
    encounter.least <= limits[entry] ? (encounter.weights[cover] ?? 0) : 0,
  );
  for (const entry of encountersUnderWay(world, band)) weights[entry] = 0;
  while (weights.some((weight) => weight > 0)) {
    let lot = random.below(weights.reduce((sum, weight) => sum + weight));
    let entry = 0;
    while (lot >= weights[entry]) lot -= weights[entry++];
    if (!isRejection(startEncounter(world, band, entry, limits[entry]))) return;
    weights[entry] = 0;
  }
}

/** Once a second for a band that is out of camp. Each wait is from half to one and a half periods. */
export function countDownToEncounter(world: World, band: number): void {
  const { encounterIn } = world.bands;
  const period = world.settings.encounterPeriod;
  const isFirst = encounterIn[band] === 0;
  encounterIn[band] = Math.min(encounterIn[band], 2 * period) - TICKS_PER_SECOND;
  if (encounterIn[band] > 0) return;
  const random = new Random(randomFor(world, band).below(FAR));
  encounterIn[band] = (period >> 1) + random.below(period);
  if (!isFirst) drawEncounter(world, band, random);
}

export function objectionToEncounter(world: World, { band, encounter }: EncounterInput): Rejection | null {
  if (!isBand(world, band)) return reject('unknown-band', 'There is no such band.');
  if (!encountersOf(world).some(({ name }) => name === encounter))
    return reject('unknown-encounter', `There is no encounter ${JSON.stringify(encounter)}.`);
  return world.bands.lead[band] === NOBODY ? reject('no-party', 'No member of the band is alive.') : null;
}

export function callUpEncounter(world: World, { band, encounter }: EncounterInput): Verdict {
  const herd = startEncounter(
    world,
    band,
    encountersOf(world).findIndex(({ name }) => name === encounter),
  );
  return isRejection(herd) ? herd : acceptedFor(membersOf(world, herd).map((me) => world.creatures.id[me]));
}
