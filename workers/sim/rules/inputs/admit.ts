/** Serial. The one way in for whatever comes from outside: the scenario's orders first, then the host's inputs. */

import { isBand, nameOfBand } from '../bands/bands.ts';
import { removeBand } from '../bands/remove-band.ts';
import { notePresence } from '../bands/update.ts';
import { replaceBrain } from '../data-brains/replace.ts';
import { admitEdit, isEdit } from '../edits/admit-edit.ts';
import { moveAvatars } from '../game/move.ts';
import { admitGameOrder } from '../game/orders.ts';
import { admitStrike } from '../game/strike.ts';
import { retuneSpecies } from '../population/retune.ts';
import type { World } from '../state/world.ts';
import { admitOrder } from './admit-order.ts';
import { GAME, type Input, isRejection, reject, type Verdict } from './inputs.ts';
import { createBand } from './newcomers.ts';

function admit(world: World, input: Input): Verdict {
  if (input.type === 'band') return createBand(world, input);
  if (input.type === 'remove-band') return removeBand(world, input.band);
  if (isEdit(input)) return admitEdit(world, input);
  if (input.type === 'species') return retuneSpecies(world, input);
  if (input.type === 'move') return moveAvatars(world, input);
  if (input.type === 'strike') return admitStrike(world, input);
  if (input.type === 'order' && input.band === GAME) return admitGameOrder(world, input);
  if (input.type === 'brain') return replaceBrain(world, input);
  if (!isBand(world, input.band)) return reject('unknown-band', 'There is no such band.');
  if (input.type === 'order') return admitOrder(world, input);
  notePresence(world, input);
  return { status: 'accepted', order: 0, creatures: [] };
}

/** Lets the host time each input, since the simulation has no clock. */
export type AroundInput = (admit: () => Verdict) => Verdict;

export function admitInputs(world: World, inputs: readonly Input[], around: AroundInput = (run) => run()): Verdict[] {
  const { script } = world.plan;
  const { scripted } = world.totals;
  while (scripted[0] < script.length && script[scripted[0]].tick < world.tick) {
    const { input } = script[scripted[0]++];
    const verdict = admit(world, input);
    // Nobody waits for the answer to a scenario's order, so a refusal goes out as an event.
    if (isRejection(verdict))
      world.events?.push({ kind: 'order', tick: world.tick, band: nameOfBand(world, input.band), ...verdict });
  }
  return inputs.map((input) => around(() => admit(world, input)));
}
