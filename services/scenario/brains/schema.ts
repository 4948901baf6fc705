import { type Static, Type } from 'typebox';
import { BRAINS, SEASON_NAMES } from '../../../workers/sim/index.ts';
import { keys, LENGTH, NAME, oneOf, optional, POINT, textOr } from '../input/shapes.ts';
import type { Quantity } from '../quantities.ts';
import { ACTION_VOCABULARY, PLAIN_CONDITIONS } from './vocabulary.ts';

const MAX_LINES = 24;
const MAX_CONDITIONS = 8;
const MAX_POINTS = 32;

export const BRAIN_NAME = Type.String({
  maxLength: 64,
  pattern: String.raw`^\p{L}[\p{L}\p{N}_ -]*$`,
  title: 'a name of up to 64 letters, digits and hyphens, which begins with a letter',
});

const CONDITION_KEYS = optional({
  'health-under': Type.Number({ minimum: 0.01, maximum: 1, title: 'a share from 0.01 to 1, such as 0.5' }),
  sees: NAME,
  within: LENGTH,
  in: NAME,
  season: oneOf(SEASON_NAMES),
});

const CONDITION_TITLE = 'a condition, such as hungry or {sees: human, within: 60}';
const PLAIN = textOr(CONDITION_TITLE, keys('', CONDITION_KEYS));
const CONDITION = textOr(CONDITION_TITLE, {
  ...keys('', { ...CONDITION_KEYS, ...optional({ not: PLAIN }) }),
  examples: [...PLAIN_CONDITIONS.keys()],
}) as Type.TUnsafe<ConditionEntry>;

const LINE = keys('a line, such as {when: [hungry, sees-carcass], do: eat}', {
  do: oneOf(Object.keys(ACTION_VOCABULARY)),
  ...optional({
    rule: BRAIN_NAME,
    says: Type.String({ maxLength: 80, pattern: String.raw`^\P{Cc}+$`, title: 'a line of up to 80 characters' }),
    when: Type.Array(CONDITION, {
      maxItems: MAX_CONDITIONS,
      title: `a list of up to ${MAX_CONDITIONS} conditions, such as [hungry]`,
    }),
    subject: oneOf(['target', 'threat', 'alarm']),
    at: Type.Unsafe<Quantity | Quantity[]>({
      ...POINT,
      ...LENGTH,
      type: ['number', 'string', 'array'],
      title: 'a length for follow, or a point for goto',
    }),
    points: Type.Array(POINT, {
      minItems: 1,
      maxItems: MAX_POINTS,
      title: `a list of 1 to ${MAX_POINTS} points, such as [[100, 100], [400, 100]]`,
    }),
  }),
});

export const BRAIN = keys('a brain, such as {like: predator, rules: [{do: graze}]}', {
  rules: Type.Array(LINE, { minItems: 1, maxItems: MAX_LINES, title: `a list of 1 to ${MAX_LINES} lines` }),
  ...optional({
    like: oneOf(BRAINS.filter(({ figure, traits }) => figure && !traits.isPerson).map(({ name }) => name)),
  }),
});

export type ConditionEntry = string | (Exclude<Static<typeof PLAIN>, string> & { not?: Static<typeof PLAIN> });
export type LineEntry = Static<typeof LINE>;
export type BrainEntry = Static<typeof BRAIN>;
