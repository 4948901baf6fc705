import { FAR } from '../../engine/math/units.ts';
import { traitsOf } from '../perception/sides.ts';
import { Flag } from '../state/tables/codes.ts';
import type { Creature } from '../state/tables/creatures.ts';
import type { World } from '../state/world.ts';
import { BRAINS, type NumberedLine, REFLEXES } from './brain-list.ts';
import { considerLeaving } from './conditions/danger.ts';
import { NOT_STEADY, steadiness } from './steady.ts';
import { asked, isRecording } from './why.ts';

/** Without one of these flags, no reflex can hold. */
const REFLEX_FLAGS = Flag.Engaged | Flag.Resting | Flag.Recovering | Flag.Surprised | Flag.Leaving;

/** Acts on the first line that holds, and returns whether there was one. */
function runLines(world: World, me: Creature, lines: readonly NumberedLine[]): boolean {
  for (const line of lines) {
    if (!line.asksSteadily) steadiness.margin = NOT_STEADY;
    if (line.when !== undefined && !asked(line.code, line.when(world, me, line.code))) continue;
    if (line.do !== undefined) {
      line.do(world, me, line.code);
      if (!line.actsSteadily) steadiness.margin = NOT_STEADY;
      return true;
    }
    if (runLines(world, me, line.lines)) return true;
  }
  return false;
}

/** The reflexes, then the brain. */
export function think(world: World, me: Creature): void {
  const { flags, fleeUntil, brain } = world.creatures;
  const isCalm =
    world.takesShortcuts && (flags[me] & REFLEX_FLAGS) === 0 && world.tick >= fleeUntil[me] && !isRecording();
  steadiness.margin = isCalm ? FAR : NOT_STEADY;
  if (!isCalm && traitsOf(world, me).hasReflexes) {
    considerLeaving(world, me);
    if (runLines(world, me, REFLEXES)) return;
  }
  runLines(world, me, BRAINS[brain[me]].lines);
}
