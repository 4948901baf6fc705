import type { Type } from 'typebox';
import type { WorldPool } from '../../workers/pool.ts';
import { type Group, NONE, namesOfBands, speciesOf } from '../../workers/sim/index.ts';
import { CreatureList } from '../scenario/creatures/creature-list.ts';
import { Place } from '../scenario/input/source.ts';
import { suggest } from '../scenario/input/suggest.ts';
import { type CreatureEntry, SCENARIO } from '../scenario/schema.ts';
import { BODY } from './openapi.ts';

export const SPAWN = SCENARIO.properties.creatures.items as unknown as Type.TUnsafe<CreatureEntry>;

/** The body is one entry, so its place in a list of them is left out of messages. */
class EntryPlace extends Place {
  override at(_index: string | number, ...steps: (string | number)[]): Place {
    return BODY.at(...steps);
  }
}

/** A cast knows only the creatures listed with it, so an owner in the world is listed as a stand-in. */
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
  const cast = new CreatureList(entries, new EntryPlace('body'), speciesOf(world), world.terrain);
  const [group] = cast.groups;
  return { ...group, band: group.band === NONE ? NONE : bands.indexOf(cast.bands[group.band]), owner: owner?.id ?? 0 };
}
