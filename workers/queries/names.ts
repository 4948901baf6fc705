import { capitalised } from '../../proto/words.ts';
import { type Creature, NONE, nicknameOf, type World } from '../sim/index.ts';

/** Every syllable has two letters and an ending at most one, so two different choices never spell the same name. */
const OPENINGS =
  `ba be bo da de do du el en er ga go ha he id il ir is ja jo ju ke ko la le li lo lu ma me mi mo na ne no
  nu od ol or os ra re ro ru sa se so su ta te to tu ul ur va ve ya yo yu za`.split(/\s+/);
const SYLLABLES =
  `ba be bi bu da de di la le li lo lu ma me mi mu na ne ni nu ra re ri ro ru sa se si so ta te to va ve vi
  vo wa we ya yo`.split(/\s+/);
const ENDINGS = ['', 'n', 'k', 'r', 'l', 'm', 's'];
/** A prime, so that multiplying by it shuffles the names of one length, and neighbours' names are not alike. */
const SHUFFLE = 2_654_435_761n;

/** A different name for every id. The seed is left out, since a player must not be able to work it out. */
export function generatedName(id: number): string {
  const parts = [OPENINGS, SYLLABLES, ENDINGS];
  const choices = () => parts.reduce((product, { length }) => product * BigInt(length), 1n);
  while (BigInt(id) >= choices()) parts.splice(1, 0, SYLLABLES);
  let rest = (BigInt(id) * SHUFFLE) % choices();
  let name = '';
  for (const part of parts) {
    name += part[Number(rest % BigInt(part.length))];
    rest /= BigInt(part.length);
  }
  return capitalised(name);
}

/** One of a counted entry, such as "pack-6", has an address but no name of its own. */
function scenarioName({ nameById, idByName }: World, id: number): string | undefined {
  const name = nameById.get(id);
  const stem = name?.match(/^(.*)-\d+$/s)?.[1];
  return stem !== undefined && idByName.has(`${stem}-1`) ? undefined : name;
}

/** Its player's name for it, the scenario's, or else a generated one for anyone on a band's side. */
export function displayNameOf(world: World, me: Creature): string | null {
  const { id, band } = world.creatures;
  const nickname = nicknameOf(world, id[me]);
  if (nickname !== undefined) return nickname;
  const given = scenarioName(world, id[me]);
  if (given !== undefined) return capitalised(given);
  if (band[me] === NONE) return null;
  const name = generatedName(id[me]);
  return world.idByName.has(name) || world.idByName.has(name.toLowerCase()) ? `${name} the Younger` : name;
}
