import { FAR } from '../../engine/math/units.ts';
import { traitsOf } from '../perception/sides.ts';
import { Flag, Rule } from '../state/tables/codes.ts';
import type { Creature } from '../state/tables/creatures.ts';
import type { World } from '../state/world.ts';
import { isSent, seekBand } from './actions/seek-band.ts';
import { BRAINS, dataBrainOf, hasDataBrain, type NumberedLine, REFLEXES } from './brain-list.ts';
import { obey } from './common-lines.ts';
import { considerLeaving } from './conditions/danger.ts';
import { hasOrder } from './conditions/orders.ts';
import { NOT_STEADY, steadiness } from './steady.ts';
import { asked, isRecording } from './why.ts';

/** Without one of these flags, no reflex can hold, no order from a game, and no encounter. */
const REFLEX_FLAGS =
  Flag.Engaged | Flag.Resting | Flag.Recovering | Flag.Surprised | Flag.Leaving | Flag.Ordered | Flag.Sent;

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

/** The reflexes, then a game's order, then an encounter, then the brain. */
export function think(world: World, me: Creature): void {
  const { flags, fleeUntil, brain } = world.creatures;
  const isCalm =
    world.takesShortcuts && (flags[me] & REFLEX_FLAGS) === 0 && world.tick >= fleeUntil[me] && !isRecording();
  steadiness.margin = isCalm ? FAR : NOT_STEADY;
  if (!isCalm && traitsOf(world, me).hasReflexes) {
    considerLeaving(world, me);
    if (runLines(world, me, REFLEXES)) return;
    if ((flags[me] & Flag.Ordered) !== 0 && asked(Rule.Order, hasOrder(world, me))) {
      obey(world, me, Rule.Order);
      return;
    }
    if ((flags[me] & Flag.Sent) !== 0 && asked(Rule.SentToABand, isSent(world, me))) {
      seekBand(world, me);
      return;
    }
  }
  if (hasDataBrain(world, me)) runLines(world, me, dataBrainOf(world, me).lines);
  else runLines(world, me, BRAINS[brain[me]].lines);
}
