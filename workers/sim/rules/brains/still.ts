import { NOBODY } from '../../engine/tables/table.ts';
import { intend, keepStill } from '../decisions/actions/intend.ts';
import { defineBrain } from '../decisions/define-brain.ts';
import { Action, type Rule } from '../state/tables/codes.ts';
import type { Creature } from '../state/tables/creatures.ts';
import type { World } from '../state/world.ts';

/** For creatures that a scenario puts down as `still`. A flier hangs in the air. */
export const still = defineBrain({
  name: 'still',
  traits: { hasReflexes: false, isStill: true },
  lines: [{ rule: 'still', says: 'Keeps still', do: holdStill }],
});

export function holdStill(world: World, me: Creature, rule: Rule): Action {
  keepStill(world, me);
  return intend(world, me, rule, Action.Stand, NOBODY);
}
