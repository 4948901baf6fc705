import { InputError } from '../../../services/input-error.ts';
import { readBrain } from '../../../services/scenario/brains/read.ts';
import { ACTION_VOCABULARY, PLAIN_CONDITIONS } from '../../../services/scenario/brains/vocabulary.ts';
import { Place } from '../../../services/scenario/input/source.ts';
import { COVER_NAMES, FOOT, ROLE_NAMES, SEASON_NAMES } from '../../../workers/sim/index.ts';

export const OWN_BRAINS = ['own-1', 'own-2'];
const EXTENT = { width: 2 ** 30, depth: 2 ** 30 };

function drawCondition(chance, { species, zones, sightRange }) {
  const sees = () => ({ sees: chance.pick(chance.oneIn(3) ? ROLE_NAMES : species) });
  const condition = chance.pick([
    () => chance.pick([...PLAIN_CONDITIONS.keys()]),
    () => chance.pick([...PLAIN_CONDITIONS.keys()]),
    sees,
    () => ({ ...sees(), within: chance.between(1, Math.min(100, Math.floor(sightRange / FOOT))) }),
    () => ({ 'health-under': chance.figure(0.1, 1) }),
    () =>
      chance.oneIn(2)
        ? { in: chance.pick([...COVER_NAMES, ...zones.map(({ name }) => name)]) }
        : { season: chance.pick(SEASON_NAMES) },
  ])();
  return chance.oneIn(4) ? { not: condition } : condition;
}

function drawLine(chance, arena, around, when) {
  const action = chance.pick(Object.keys(ACTION_VOCABULARY));
  const { takes = [] } = ACTION_VOCABULARY[action];
  return {
    ...(chance.oneIn(3) && { rule: chance.pick(['target', 'tired', 'hunting', `rule-${chance.below(9)}`]) }),
    when: chance.several(when, 2 * when, () => drawCondition(chance, around)),
    do: action,
    ...(action === 'follow' && { at: chance.below(Math.min(60, Math.floor(around.sightRange / FOOT))) }),
    ...(takes.includes('points') && { points: chance.several(1, 3, () => arena.point(chance)) }),
    ...(takes.includes('subject') && chance.oneIn(5) && { subject: chance.pick(['target', 'threat', 'alarm']) }),
  };
}

function isSound(brain, around) {
  try {
    return Boolean(readBrain('drawn', brain, new Place('drawn'), { ...around, extent: EXTENT }));
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

/** Built from its last resort upward, keeping each line that the checks allow. `around` has the `species` and the `sightRange`. */
export function drawBrain(chance, arena, around) {
  const like = chance.pick(['predator', 'stands-its-ground', 'keeps-its-distance']);
  const last = drawLine(chance, arena, around, 0);
  let rules = chance.oneIn(2) && isSound({ like, rules: [last] }, around) ? [last] : [{ do: 'graze' }];
  for (const line of chance.several(1, 8, () => drawLine(chance, arena, around, 1)))
    if (isSound({ like, rules: [line, ...rules] }, around)) rules = [line, ...rules];
  return { like, rules };
}
