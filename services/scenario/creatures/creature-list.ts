import {
  ANIMAL_ROLES,
  fromDegrees,
  type Group,
  MAX_AVATARS,
  MAX_MEMBERS,
  MAX_NAME_LENGTH,
  mayOwn,
  NONE,
  PEOPLE_ROLES,
  ROLE_NAMES,
  type RoleName,
  type SpeciesPlan,
  TURN,
  traitsOfPlan,
  WEAPON_NAMES,
  WHOLE,
} from '../../../workers/sim/index.ts';
import type { Place } from '../input/source.ts';
import { suggest } from '../input/suggest.ts';
import { MAX_CREATURES } from '../limits.ts';
import { type Extent, readLength, readPoint } from '../quantities.ts';
import type { CreatureEntry } from '../schema.ts';
import { indexOfSpecies } from '../species/species.ts';

const ALLY_ROLES: RoleName[] = ['companion', 'warrior', 'pet'];

/** The roles that each of these keys makes sense for. */
const ROLES_WITH: [keyof CreatureEntry, RoleName[]][] = [
  ['band', ['member', ...ALLY_ROLES]],
  ['owner', [...ALLY_ROLES, 'captured']],
  ['sneak', ['member', ...ALLY_ROLES, 'avatar']],
  ['home', ['neutral']],
  ['post', ['guard']],
];

function roleOf(entry: CreatureEntry, species: SpeciesPlan, place: Place): RoleName {
  const { isPerson } = traitsOfPlan(species);
  const given = entry.role ?? (isPerson && entry.band !== undefined ? 'member' : 'wild');
  // A wild person is a neutral one.
  const role = isPerson && given === 'wild' ? 'neutral' : given;
  const possible = isPerson ? PEOPLE_ROLES : ANIMAL_ROLES;
  if (!possible.includes(role)) {
    const what = isPerson ? 'a person' : species.figures.flies ? 'a flier' : 'an animal';
    place.at('role').fail(`"${species.name}" is ${what}, and cannot be ${role}. Use one of: ${possible.join(', ')}.`);
  }
  for (const [key, roles] of ROLES_WITH) {
    if (entry[key] === undefined || entry[key] === false || roles.includes(role)) continue;
    place.at(key).fail(`the role ${role} has no "${key}". Remove it, or use one of these roles: ${roles.join(', ')}.`);
  }
  if (entry.weapons?.length && !isPerson) place.at('weapons').fail('only people carry weapons. Remove them.');
  if (entry.altitude && !species.figures.flies) place.at('altitude').fail(`"${species.name}" does not fly. Remove it.`);
  return role;
}

export function readName(name: string, place: Place): string {
  return name === 'all' ? place.at('name').fail('"all" means everyone in an order. Choose another name.') : name;
}

function weaponsOf(names: readonly string[]): number {
  return names.reduce((carried, name) => carried | (1 << WEAPON_NAMES.findIndex((known) => name.startsWith(known))), 0);
}

/** The creatures that a scenario lists. Their ids count from 1 in the order listed. */
export class CreatureList {
  readonly groups: Group[] = [];
  readonly bands: string[] = [];
  readonly idByName = new Map<string, number>();
  count = 0;
  private avatars = 0;
  private readonly bandSizes: number[] = [];
  private readonly firstIds: number[] = [];
  private readonly species: SpeciesPlan[];
  private readonly extent: Extent;

  constructor(entries: CreatureEntry[], place: Place, species: SpeciesPlan[], extent: Extent) {
    this.species = species;
    this.extent = extent;
    for (const [index, entry] of entries.entries()) this.add(entry, place.at(index));
    // An owner may be listed after its pet.
    for (const [index, entry] of entries.entries()) this.findOwner(entry, this.groups[index], place.at(index));
  }

  /** A name must be a listed creature's. An id is taken as it is. */
  idOf(address: string | number, place: Place): number {
    if (typeof address === 'number') return address;
    const id = this.idByName.get(address);
    return id ?? place.fail(`no creature is named "${address}". ${suggest(address, [...this.idByName.keys()])}`);
  }

  /** One for each creature of an entry, unless it has no name. */
  namesOfEntry(index: number): string[] | undefined {
    const [first, end] = [this.firstIds[index], this.firstIds[index] + this.groups[index].count];
    const names = [...this.idByName].filter(([, id]) => id >= first && id < end).map(([name]) => name);
    return names.length > 0 ? names : undefined;
  }

  private add(entry: CreatureEntry, place: Place): void {
    const names = this.species.map(({ name }) => name);
    const species = indexOfSpecies(place.at('species'), entry.species, names);
    const role = roleOf(entry, this.species[species], place);
    const count = entry.count ?? 1;
    if (this.count + count > MAX_CREATURES)
      place.fail(`that makes more than the ${MAX_CREATURES} creatures that a world holds.`);
    if (role === 'avatar') this.avatars += count;
    if (this.avatars > MAX_AVATARS) place.fail(`that makes ${this.avatars} avatars, and the most is ${MAX_AVATARS}.`);
    const [x, z] = readPoint(place.at('at'), entry.at, this.extent);
    const homeKey = entry.post ? 'post' : 'home';
    const [homeX, homeZ] = readPoint(place.at(homeKey), entry[homeKey] ?? entry.at, this.extent);
    const { isPerson } = traitsOfPlan(this.species[species]);
    const group: Group = {
      species,
      role: ROLE_NAMES.indexOf(role),
      band: role === 'member' ? this.joinBand(entry, place) : NONE,
      owner: 0,
      x,
      z,
      altitude: readLength(place.at('altitude'), entry.altitude ?? 0, 0, 5280),
      homeX,
      homeZ,
      hasHome: entry.home !== undefined,
      heading: entry.heading === undefined ? null : fromDegrees(entry.heading) & (TURN - 1),
      health: Math.round((entry.health ?? 1) * WHOLE),
      fatigue: Math.round((entry.fatigue ?? 0) * WHOLE),
      hunger: entry.hungry ? WHOLE : 0,
      weapons: weaponsOf(entry.weapons ?? (isPerson ? ['club', 'spear'] : [])),
      sneak: entry.sneak ?? false,
      still: role !== 'avatar' && (entry.still ?? false),
      dead: entry.dead ?? false,
      count,
      spread: entry.spread === undefined ? null : readLength(place.at('spread'), entry.spread, 0, 100_000),
    };
    this.registerNames(entry, place);
    this.firstIds.push(this.count + 1);
    this.count += count;
    this.groups.push(group);
  }

  private registerNames({ name, count }: CreatureEntry, place: Place): void {
    if (name === undefined) return;
    for (let number = 1; number <= (count ?? 1); number++) {
      const full = count === undefined ? readName(name, place) : `${readName(name, place)}-${number}`;
      if (this.idByName.has(full))
        place.at('name').fail(`"${full}" is taken by an earlier creature. Choose another name.`);
      this.idByName.set(full, this.count + number);
    }
  }

  private joinBand({ band, count = 1 }: CreatureEntry, place: Place): number {
    if (band === undefined) return place.fail('a member needs a band. Add one, such as "band: red".');
    if (band.length > MAX_NAME_LENGTH) place.at('band').fail('this name is too long. Shorten it.');
    if (!this.bands.includes(band)) this.bands.push(band);
    const index = this.bands.indexOf(band);
    const size = (this.bandSizes[index] ?? 0) + count;
    if (size > MAX_MEMBERS)
      place.fail(`that makes ${size} members in band "${band}", and the most is ${MAX_MEMBERS}. Start another band.`);
    this.bandSizes[index] = size;
    return index;
  }

  /** A captive without an owner is staked. */
  private findOwner(entry: CreatureEntry, group: Group, place: Place): void {
    const role = ROLE_NAMES[group.role];
    const isAlly = ALLY_ROLES.includes(role);
    if (entry.owner === undefined) {
      if (isAlly) place.fail(`a ${role} needs an owner. Add "owner" and the name of a band member.`);
      return;
    }
    const here = place.at('owner');
    const id = this.idOf(entry.owner, here);
    if (id < 1 || id > this.count) here.fail(`no creature has the id ${id}. Those listed run from 1 to ${this.count}.`);
    const owner = this.groups[this.firstIds.findLastIndex((first) => first <= id)];
    if (!mayOwn(owner.role, group.role) || owner.dead) {
      const others = role === 'pet' ? ', or a neutral or hostile person' : '';
      here.fail(`"${entry.owner}" is not a living band member${others}. Name one who is.`);
    }
    const bandKey = (['band', 'sneak'] as const).find((key) => entry[key]);
    if (owner.band === NONE && bandKey) place.at(bandKey).fail('its owner is in no band. Remove this.');
    if (entry.band !== undefined && entry.band !== this.bands[owner.band])
      place.at('band').fail(`its owner is in band "${this.bands[owner.band]}". Remove this, or give that band.`);
    group.owner = id;
    if (isAlly) group.band = owner.band;
  }
}
