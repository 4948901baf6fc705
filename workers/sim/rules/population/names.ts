import { NOBODY } from '../../engine/tables/table.ts';
import { type Rejection, reject } from '../inputs/inputs.ts';
import { followEdits, givenNamesOf } from '../state/editions.ts';
import { writeJson } from '../state/shared-json.ts';
import { MAX_NAMES, MAX_NAMES_TEXT } from '../state/tables/side-tables.ts';
import type { World } from '../state/world.ts';

/** Serial. Names creatures in a running world. A name is free again once its bearer has left the world, carcass and all. */

/** The names that would then have been given. Near the limits, those of creatures who are gone make room. */
function namesWith(world: World, added: [string, number][]): [string, number][] {
  const [names, ids] = [new Set(added.map(([name]) => name)), new Set(added.map(([, id]) => id))];
  const kept = givenNamesOf(world).filter(([name, id]) => !names.has(name) && !ids.has(id));
  if (fits([...kept, ...added])) return [...kept, ...added];
  const bearers = new Set(kept.map(([, id]) => id));
  const present = new Set(world.creatures.id.subarray(0, world.totals.rows[0]).filter((id) => bearers.has(id)));
  return [...kept.filter(([, id]) => present.has(id)), ...added];
}

function fits(names: [string, number][]): boolean {
  return names.length <= MAX_NAMES && JSON.stringify(names).length <= MAX_NAMES_TEXT;
}

/** The names are for the creatures with the ids from `firstId` on, who by default are yet to be made. */
export function objectionToNames(
  world: World,
  names: string[],
  firstId = world.totals.lastId[0] + 1,
): Rejection | null {
  if (names.length === 0) return null;
  for (const name of names) {
    const bearer = world.idByName.get(name) ?? firstId;
    if (bearer !== firstId && world.directory.rowOf(bearer) !== NOBODY)
      return reject(
        'name-taken',
        `Creature ${bearer} is named ${JSON.stringify(name)}. Choose another name, or remove it.`,
      );
  }
  if (
    fits(
      namesWith(
        world,
        names.map((name, place) => [name, firstId + place]),
      ),
    )
  )
    return null;
  return reject('too-many-names', `Up to ${MAX_NAMES} creatures at a time can bear names given in a running world.`);
}

export function giveNames(world: World, names: [name: string, id: number][]): void {
  if (names.length === 0) return;
  writeJson(world.rulebook.names, world.namesText, world.totals.namesText, namesWith(world, names));
  world.totals.namesEdition[0]++;
  followEdits(world);
}
