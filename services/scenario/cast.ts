import { fromDegrees, TURN } from '../../workers/sim/math/angles.ts';
import { WHOLE } from '../../workers/sim/math/units.ts';
import type { Group } from '../../workers/sim/populate.ts';
import type { SpeciesPlan } from '../../workers/sim/world/species.ts';
import { NONE } from '../../workers/sim/world/table.ts';
import { Brain, ROLE_NAMES } from '../../workers/sim/world/words.ts';
import { type Extent, readLength, readPoint } from './quantities.ts';
import { type CreatureEntry, MAX_CREATURES } from './schema.ts';
import type { Place } from './source.ts';
import { indexOfSpecies } from './species.ts';

const MAX_MEMBERS = 10;

/** The creatures that a scenario lists. Their ids count from 1 in the order listed. */
export class Cast {
  readonly groups: Group[] = [];
  readonly bands: string[] = [];
  readonly idByName = new Map<string, number>();
  count = 0;
  private readonly members: number[] = [];
  private readonly species: SpeciesPlan[];
  private readonly extent: Extent;

  constructor(species: SpeciesPlan[], extent: Extent) {
    this.species = species;
    this.extent = extent;
  }

  add(entry: CreatureEntry, place: Place): void {
    const species = indexOfSpecies(
      place.at('species'),
      entry.species,
      this.species.map(({ name }) => name),
    );
    const isPerson = this.species[species].figures.brain === Brain.ByRole;
    const role = entry.role ?? (isPerson && entry.band !== undefined ? 'member' : 'wild');
    const count = entry.count ?? 1;
    if (this.count + count > MAX_CREATURES)
      place.fail(`that makes more than the ${MAX_CREATURES} creatures that a world holds.`);
    if (isPerson && role === 'wild' && !entry.still && !entry.dead)
      place.fail('a person needs a role. Add "role: member" or "role: guard".');
    if (!isPerson && role === 'member')
      place.at('role').fail(`only people can be members, and "${entry.species}" is an animal.`);
    if (entry.post && role !== 'guard')
      place.at('post').fail('only a guard has a post. Add "role: guard", or remove it.');
    if (entry.band !== undefined && role !== 'member')
      place.at('band').fail(`a ${role} creature is in no band. Remove it, or change the role.`);

    const [x, z] = readPoint(place.at('at'), entry.at, this.extent);
    const [homeX, homeZ] = entry.post ? readPoint(place.at('post'), entry.post, this.extent) : [x, z];
    this.name(entry, place);
    this.count += count;
    this.groups.push({
      species,
      role: ROLE_NAMES.indexOf(role),
      band: role === 'member' ? this.enlist(entry, place) : NONE,
      x,
      z,
      homeX,
      homeZ,
      heading: entry.heading === undefined ? null : fromDegrees(entry.heading) & (TURN - 1),
      health: Math.round((entry.health ?? 1) * WHOLE),
      fatigue: Math.round((entry.fatigue ?? 0) * WHOLE),
      hunger: entry.hungry ? WHOLE : 0,
      still: entry.still ?? false,
      dead: entry.dead ?? false,
      count,
      spread: entry.spread === undefined ? null : readLength(place.at('spread'), entry.spread, 0, 100_000),
    });
  }

  private name({ name, count }: CreatureEntry, place: Place): void {
    if (name === undefined) return;
    if (name === 'all') place.at('name').fail('"all" means everyone in an order. Choose another name.');
    for (let number = 1; number <= (count ?? 1); number++) {
      const full = count === undefined ? name : `${name}-${number}`;
      if (this.idByName.has(full))
        place.at('name').fail(`"${full}" is taken by an earlier creature. Choose another name.`);
      this.idByName.set(full, this.count + number);
    }
  }

  private enlist({ band, count = 1 }: CreatureEntry, place: Place): number {
    if (band === undefined) return place.fail('a member needs a band. Add one, such as "band: red".');
    if (!this.bands.includes(band)) this.bands.push(band);
    const index = this.bands.indexOf(band);
    this.members[index] = (this.members[index] ?? 0) + count;
    if (this.members[index] > MAX_MEMBERS) {
      place.fail(
        `that makes ${this.members[index]} members in band "${band}", and the most is ${MAX_MEMBERS}. Start another band.`,
      );
    }
    return index;
  }
}
