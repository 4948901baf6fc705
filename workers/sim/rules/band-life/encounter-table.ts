import type { Encounter } from '../state/band-rules.ts';
import { Role } from '../state/tables/codes.ts';
import type { World } from '../state/world.ts';

function shipped(name: string, species: string, role: Role, [least, most]: number[], byCover: number[]): Encounter {
  const [open, grass, woods, jungle] = byCover;
  return { name, species, role, weights: { open, 'tall-grass': grass, woods, jungle }, arrives: true, least, most };
}

export const SHIPPED_ENCOUNTERS: Encounter[] = [
  shipped('thief', 'human', Role.Thief, [1, 1], [2, 3, 3, 2]),
  shipped('raiders', 'human', Role.Hostile, [2, 3], [1, 2, 2, 1]),
  shipped('travellers', 'human', Role.Neutral, [2, 4], [4, 2, 1, 1]),
  shipped('pack', 'dire-wolf', Role.Wild, [3, 5], [2, 2, 3, 1]),
  shipped('pterosaur', 'pterosaur', Role.Wild, [1, 1], [2, 1, 0, 0]),
];

/** A world without a table has no encounters by chance, but an admin can still call up the shipped ones. */
export function encountersOf(world: World): Encounter[] {
  return world.bandRules.encounters || SHIPPED_ENCOUNTERS;
}
