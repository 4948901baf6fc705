import { expect, test } from 'vitest';
import { explainFailure } from '../../viewer/play/failure.ts';
import { OUTCOME_NAMES, Outcome } from '../../workers/sim/rules/state/order-codes.ts';

test.each([
  ['ana', 'unreachable', 'Ana found no way to get there.'],
  ['ana', 'too-far', 'Ana could not find a way that far. Try somewhere nearer first.'],
  ['ana', 'blocked', 'Ana was blocked on the way, and gave up.'],
  [undefined, 'died', 'Someone in the band died on the way.'],
  ['ana', 'seasick', 'Ana gave up (seasick).'],
  ['ana', undefined, 'Ana gave up.'],
])('%s failing with %s is told in plain words', (name, code, words) => {
  expect(explainFailure({ code }, name)).toBe(words);
});

test('every way for an order to fail has words of its own', () => {
  const codes = [...OUTCOME_NAMES.slice(Outcome.Finished + 1), 'died', 'left'];
  expect(codes.filter((code) => explainFailure({ code }).includes('('))).toEqual([]);
});
