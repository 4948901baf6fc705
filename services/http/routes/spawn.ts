import type { Type } from 'typebox';
import type { WorldPool } from '../../../workers/pool/pool.ts';
import {
  Cover,
  coverAt,
  FOOT,
  type Group,
  NONE,
  namesOfBands,
  Role,
  sideOf,
  speciesOf,
  spreadOf,
  type World,
} from '../../../workers/sim/index.ts';
import { CreatureList } from '../../scenario/creatures/creature-list.ts';
import { Place } from '../../scenario/input/source.ts';
import { suggest } from '../../scenario/input/suggest.ts';
import { type CreatureEntry, SCENARIO } from '../../scenario/schema.ts';
import { BODY } from '../openapi.ts';

export const SPAWN = SCENARIO.properties.creatures.items as unknown as Type.TUnsafe<CreatureEntry>;

/** The body is one entry, so its place in a list of them is left out of messages. */
class EntryPlace extends Place {
  override at(_index: string | number, ...steps: (string | number)[]): Place {
    return BODY.at(...steps);
  }
}

/** A `CreatureList` knows only the creatures listed with it, so an owner in the world is listed as a stand-in. */
async function findOwner(pool: WorldPool, address: string | number) {
  const owner = await pool.explain(address);
  if (!owner?.alive || owner.role !== 'member' || owner.band === null)
    return BODY.at('owner').fail(`"${address}" is not a living band member. Name one who is.`);
  const standIn: CreatureEntry = {
    name: 'owner',
    species: owner.species,
    role: 'member',
    band: owner.band,
    at: [0, 0],
  };
  return { id: owner.id, standIn };
}

/** Checks an entry as a scenario's would be, and ties its band and owner to the running world's. */
export async function readSpawn(pool: WorldPool, entry: CreatureEntry): Promise<Group> {
  const { world } = pool;
  const bands = namesOfBands(world);
  if (entry.name !== undefined)
    BODY.at('name').fail('only a scenario names creatures. Remove it, and use the ids in the answer.');
  if (entry.band !== undefined && !bands.includes(entry.band))
    BODY.at('band').fail(`there is no band "${entry.band}". ${suggest(entry.band, bands)}`);
  const owner = entry.owner === undefined ? null : await findOwner(pool, entry.owner);
  const entries = owner ? [{ ...entry, owner: 'owner' }, owner.standIn] : [entry];
  const list = new CreatureList(entries, new EntryPlace('body'), speciesOf(world), world.terrain);
  const [group] = list.groups;
  return { ...group, band: group.band === NONE ? NONE : bands.indexOf(list.bands[group.band]), owner: owner?.id ?? 0 };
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
