import { type Rejection, reject } from '../inputs/inputs.ts';
import { hashOfText } from '../state/hash.ts';
import { readJson, writeJson } from '../state/shared-json.ts';
import type { Creature } from '../state/tables/creatures.ts';
import { MAX_NICKNAMES_TEXT } from '../state/tables/side-tables.ts';
import type { World } from '../state/world.ts';

/** The names that players give their people. They are not addresses, so two bands can use one and learn nothing by it. */

type Nickname = [id: number, band: number, name: string];

const cached = new WeakMap<World, { edition: number; byId: Map<number, string> }>();

function readNicknames({ rulebook, nicknamesText, totals }: World): Nickname[] {
  return readJson(rulebook.names, nicknamesText, totals.nicknamesText) ?? [];
}

export function nicknameOf(world: World, id: number): string | undefined {
  const edition = world.totals.nicknamesEdition[0];
  if (edition === 0) return undefined;
  if (cached.get(world)?.edition !== edition)
    cached.set(world, { edition, byId: new Map(readNicknames(world).map(([bearer, , name]) => [bearer, name])) });
  return cached.get(world)?.byId.get(id);
}

/** Serial. The names of those who have died or left the band are dropped, which bounds the list. */
export function giveNickname(world: World, me: Creature, name: string): Rejection | null {
  const { id, band } = world.creatures;
  const others = new Set(world.directory.sideOf(band[me]).flatMap((other) => (other === me ? [] : id[other])));
  const kept = readNicknames(world).filter(([one, its]) => one !== id[me] && (its !== band[me] || others.has(one)));
  if (kept.some(([, its, taken]) => its === band[me] && taken === name))
    return reject('name-taken', 'Another of the band has that name.');
  kept.push([id[me], band[me], name]);
  if (JSON.stringify(kept).length > MAX_NICKNAMES_TEXT)
    return reject('too-many-names', 'The world has no room for more names.');
  writeJson(world.rulebook.names, world.nicknamesText, world.totals.nicknamesText, kept);
  // A hash and not a count, since a world that is reset in place could reach one count with other names.
  world.totals.nicknamesEdition[0] = hashOfText(JSON.stringify(kept)) | 1;
  return null;
}
