import type { ColumnArray } from '../../engine/tables/table.ts';

/** Codes are places in lists that can change, so whatever outlives a process holds the names. */

/** Each list of names, by what `named` columns call it. */
export type NameLists = Readonly<Record<string, readonly string[]>>;

/** What the numbers in a world of format 1 mean. Never change it. */
export const FORMAT_1_NAMES: NameLists = Object.fromEntries(
  Object.entries({
    action: `stand wander flock migrate rest recover flee attack hunt eat roam return goto dead land fly sidestep follow
      approach demand track leave butcher shelter climb talk subdue capture feed`,
    brain: `predator stands-its-ground keeps-its-distance by-role guard band-member still ally neutral hostile thief
      tracker subdued captured`,
    cover: 'open tall-grass woods jungle water',
    outcome: `none killed safe finished unreachable too-far blocked target-gone target-lost no-target leash danger no-meat
      no-room`,
    role: 'wild member guard companion warrior pet neutral hostile thief tracker subdued captured',
    rule: `surprised exhausted cornered recovering under-fire half-dead close-threat graze tired carcass prey hunting target
      post threat order idle still dead leaving hungry leash defend talked-to heel home-near home paid demand quarry
      subdued captured activity camp`,
    task: `none goto follow attack stealth-attack run-away keep-distance butcher shelter climb talk hire recruit subdue
      capture feed`,
    verb: `goto wait follow attack stealth-attack run-away keep-distance act stealth no-stealth hand-weapon missile-weapon
      designate as-you-were signal lead`,
  }).map(([list, names]) => [list, names.split(/\s+/)]),
);

/** The keys under which a plan or an input holds a code. Each is also the name of its list. */
const CODE_KEYS = ['brain', 'cover', 'role'];

export function codeOf(names: NameLists, list: string, name: string): number {
  const code = names[list].indexOf(name);
  if (code < 0) throw new Error(`The world uses the ${list} "${name}", which this version of Steppe does not have.`);
  return code;
}

/** A plan, an input or a list of species as JSON, with names in place of codes. */
export function stringifyWithNames(names: NameLists, value: unknown): string {
  return JSON.stringify(value, (key, item) => {
    if (key !== 'trees') return CODE_KEYS.includes(key) && item !== undefined ? names[key][item] : item;
    const byCover: [string, number][] = names.cover.map((cover, code) => [cover, item[code]]);
    return Object.fromEntries(byCover.filter(([, chance]) => chance > 0).sort());
  });
}

/** Reads that, or the same with format 1's numbers. */
export function parseWithNames<Value>(names: NameLists, text: string): Value {
  return JSON.parse(text, (key, item) => {
    if (key === 'trees')
      return names.cover.map((cover) => item[Array.isArray(item) ? FORMAT_1_NAMES.cover.indexOf(cover) : cover] ?? 0);
    if (!CODE_KEYS.includes(key)) return item;
    return codeOf(names, key, typeof item === 'number' ? FORMAT_1_NAMES[key][item] : item);
  });
}

/** Changes codes that index `stored` into those of the same names now. */
export function recode(names: NameLists, list: string, stored: readonly string[], codes: ColumnArray): void {
  const known: number[] = [];
  for (let row = 0; row < codes.length; row++) {
    known[codes[row]] ??= codeOf(names, list, stored[codes[row]]);
    codes[row] = known[codes[row]];
  }
}
