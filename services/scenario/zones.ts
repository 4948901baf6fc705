import {
  COVER_NAMES,
  MAP_SQUARE,
  MAX_ZONE_OVERLAP,
  ROLE_NAMES,
  type SpeciesPlan,
  type Zone,
} from '../../workers/sim/index.ts';
import { CreatureList } from './creatures/creature-list.ts';
import type { Place } from './input/source.ts';
import { suggest } from './input/suggest.ts';
import { type Extent, readRect } from './quantities.ts';
import type { ZoneEntry } from './schema.ts';

const MAX_ZONES = 256;
/** Each tick searches all the ground that zones watch. */
const MAX_WATCHED_SQUARES = 16;
const MAX_SPAWNS = 64;
const DEFAULT_WATCH = ['avatar', 'member'];

const isWatching = ({ watchedRoles, watchedSpecies }: Zone) => watchedRoles.length + watchedSpecies.length > 0;
const holds = ({ x0, z0, x1, z1 }: Zone, x: number, z: number) => x >= x0 && x <= x1 && z >= z0 && z <= z1;

function readWatch(watch: string[], place: Place, species: SpeciesPlan[]) {
  const roles: readonly string[] = ROLE_NAMES;
  const names = species.map(({ name }) => name);
  for (const [index, word] of watch.entries())
    if (!roles.includes(word) && !names.includes(word))
      place.at(index).fail(`"${word}" is neither a role nor a species. ${suggest(word, [...roles, ...names])}`);
  return {
    watchedRoles: roles.filter((role) => watch.includes(role)),
    watchedSpecies: names.flatMap((name, index) => (watch.includes(name) ? [index] : [])),
  };
}

function readTrigger(
  { once = false, spawn }: NonNullable<ZoneEntry['onEnter']>,
  place: Place,
  zone: Zone,
  species: SpeciesPlan[],
  extent: Extent,
): Zone['onEnter'] {
  const list = place.at('spawn');
  if (!isWatching(zone)) place.fail('the zone watches nobody, so this would never go off. Fill in "watch".');
  if (spawn.length > MAX_SPAWNS) list.fail(`a trigger has at most ${MAX_SPAWNS} entries. Use "count" for a group.`);
  for (const [index, { band, owner, name }] of spawn.entries()) {
    if (band !== undefined || owner !== undefined)
      list.at(index).fail('a trigger cannot spawn into a band, or for an owner. Remove "band" and "owner".');
    if (name !== undefined && !once)
      list.at(index, 'name').fail('a name can be given only once. Remove it, or add "once: true" to the trigger.');
  }
  const creatures = new CreatureList(spawn, list, species, extent);
  const { groups } = creatures;
  const feedsItself = groups.findIndex(
    ({ x, z, role, species }) =>
      holds(zone, x, z) && (zone.watchedRoles.includes(ROLE_NAMES[role]) || zone.watchedSpecies.includes(species)),
  );
  if (!once && feedsItself >= 0)
    list
      .at(feedsItself)
      .fail('this would set off the trigger again for ever. Put it outside the zone, or add "once: true".');
  return {
    once,
    spawn: groups.map((group, index) => ({ type: 'spawn', group, names: creatures.namesOfEntry(index) })),
  };
}

/** Where rectangles overlap most, some west edge crosses some north edge. */
function deepestOverlap(zones: Zone[]): Zone[] {
  let deepest: Zone[] = [];
  for (const { x0 } of zones) {
    const column = zones.filter((zone) => holds(zone, x0, zone.z0));
    for (const { z0 } of column) {
      const stack = column.filter((zone) => holds(zone, x0, z0));
      if (stack.length > deepest.length) deepest = stack;
    }
  }
  return deepest;
}

function checkCost(watching: Zone[], place: Place): void {
  const area = watching.reduce((sum, { x0, z0, x1, z1 }) => sum + (x1 - x0) * (z1 - z0), 0);
  if (area > MAX_WATCHED_SQUARES * MAP_SQUARE * MAP_SQUARE)
    place.fail(
      `these watch more than ${MAX_WATCHED_SQUARES} map squares in all. Shrink them, or give some "watch: []".`,
    );
  const stack = deepestOverlap(watching).map(({ name }) => name);
  if (stack.length > MAX_ZONE_OVERLAP)
    place.fail(
      `${stack.join(', ')} all overlap, and at most ${MAX_ZONE_OVERLAP} may watch one point. Move some apart.`,
    );
}

export function readZones(entries: ZoneEntry[], place: Place, species: SpeciesPlan[], extent: Extent): Zone[] {
  if (entries.length > MAX_ZONES) place.fail(`there are ${entries.length} zones, and the most is ${MAX_ZONES}.`);
  const zones = entries.map(({ name, rect, watch = DEFAULT_WATCH, onEnter }, index): Zone => {
    const here = place.at(index);
    if (entries.findIndex((other) => other.name === name) < index)
      here.at('name').fail(`"${name}" is taken by an earlier zone. Choose another name.`);
    if (COVER_NAMES.some((cover) => cover === name))
      here.at('name').fail(`"${name}" is a kind of cover. Choose another name.`);
    const zone = { name, ...readRect(here.at('rect'), rect, extent), ...readWatch(watch, here.at('watch'), species) };
    return onEnter ? { ...zone, onEnter: readTrigger(onEnter, here.at('onEnter'), zone, species, extent) } : zone;
  });
  checkCost(zones.filter(isWatching), place);
  return zones;
}
