import type { Type } from 'typebox';
import type { World } from '../../workers/sim/index.ts';
import {
  Cover,
  coverAt,
  FOOT,
  type Group,
  Life,
  MAX_NAMES,
  mayOwn,
  NOBODY,
  NONE,
  nameOfBand,
  nameOfSpecies,
  namesOfBands,
  ROLE_NAMES,
  Role,
  rowOf,
  type SpawnInput,
  sideOf,
  speciesOf,
  spreadOf,
} from '../../workers/sim/index.ts';
import { CreatureList } from '../scenario/creatures/creature-list.ts';
import { checkShape } from '../scenario/input/check-shape.ts';
import { Place, type Source } from '../scenario/input/source.ts';
import { suggest } from '../scenario/input/suggest.ts';
import { type CreatureEntry, SCENARIO } from '../scenario/schema.ts';

export const SPAWN = SCENARIO.properties.creatures.items as unknown as Type.TUnsafe<CreatureEntry>;

/** There is one entry, so its place in a list of them is left out of messages. */
class EntryPlace extends Place {
  private readonly entry: Place;

  constructor(entry: Place) {
    super('');
    this.entry = entry;
  }

  override at(_index: string | number, ...steps: (string | number)[]): Place {
    return this.entry.at(...steps);
  }
}

export function readBand(world: World, name: string, place: Place): number {
  const bands = namesOfBands(world);
  return bands.includes(name) ? bands.indexOf(name) : place.fail(`there is no band "${name}". ${suggest(name, bands)}`);
}

/** A `CreatureList` knows only the creatures listed with it, so an owner in the world is listed as a stand-in. */
function findOwner(world: World, address: string | number, place: Place): { id: number; standIn: CreatureEntry } {
  const { id, life, role, band, species } = world.creatures;
  const owner = rowOf(world, address);
  if (owner === NOBODY || life[owner] !== Life.Alive || !mayOwn(role[owner], Role.Pet))
    return place.fail(
      `"${address}" is not a living band member, or for a pet a neutral or hostile person. Name one who is.`,
    );
  const side = role[owner] === Role.Member ? { band: nameOfBand(world, band[owner]) } : {};
  return {
    id: id[owner],
    standIn: { species: nameOfSpecies(world, species[owner]), role: ROLE_NAMES[role[owner]], ...side, at: [0, 0] },
  };
}

/** Checks an entry as a scenario's would be, and ties its band and owner to the running world's. */
export function readSpawn(world: World, source: Source): SpawnInput {
  const { place } = source;
  const entry = checkShape(SPAWN, source);
  if (entry.band !== undefined) readBand(world, entry.band, place.at('band'));
  if (entry.name !== undefined && (entry.count ?? 1) > MAX_NAMES)
    place.at('name').fail(`up to ${MAX_NAMES} creatures can be named. Remove it, or lower "count".`);
  const owner = entry.owner === undefined ? null : findOwner(world, entry.owner, place.at('owner'));
  const entries = owner ? [owner.standIn, { ...entry, owner: 1 }] : [entry];
  const list = new CreatureList(entries, new EntryPlace(place), speciesOf(world), world.terrain);
  const group = list.groups[entries.length - 1];
  const band = group.band === NONE ? NONE : readBand(world, list.bands[group.band], place);
  const names = list.namesOfEntry(entries.length - 1);
  return { type: 'spawn', group: { ...group, band, owner: owner?.id ?? 0 }, names };
}

const figure = (value: number) => Math.round(value).toLocaleString('en-US');

/** What the admin may not have meant, in a group that has been put down with these ids. */
export function spawnWarnings(world: World, group: Group, ids: number[]): string[] {
  const { creatures, settings, terrain } = world;
  const warnings: string[] = [];
  const spread = spreadOf(world, group);
  if (group.spread && spread > group.spread) {
    const [asked, given] = [figure(group.spread / FOOT), figure(Math.ceil(spread / FOOT))];
    warnings.push(`A spread of ${asked} ft cannot hold ${figure(group.count)}, so it was widened to ${given} ft.`);
  }
  if (group.dead) return warnings;

  const side = group.band === NONE || group.role === Role.Member ? [] : sideOf(world, group.band);
  const allies = side.filter((me) => creatures.role[me] !== Role.Member).length;
  if (allies > settings.maxAllies)
    warnings.push(`The band now has ${allies} allies, and maxAllies is ${settings.maxAllies}. It can take on no more.`);

  if (world.species.flies[group.species] === 1) return warnings;
  const made = new Set(ids);
  let inWater = 0;
  for (let me = 0; me < world.totals.rows[0]; me++)
    if (made.has(creatures.id[me]) && coverAt(terrain, creatures.x[me], creatures.z[me]) === Cover.Water) inWater++;
  if (inWater > 0) warnings.push(`${figure(inWater)} of them came down in deep water, and may never leave it.`);
  return warnings;
}
