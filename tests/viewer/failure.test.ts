import { expect, test } from 'vitest';
import { explainFailure } from '../../viewer/play/failure.ts';

test.each([
  [4, 'unreachable', 'Ana found no way to get there.'],
  [4, 'too-far', 'Ana could not find a way that far. Try somewhere nearer first.'],
  [4, 'blocked', 'Ana was blocked on the way, and gave up.'],
  [5, 'died', 'Someone in the band died on the way.'],
  [4, 'seasick', 'Ana gave up (seasick).'],
  [4, undefined, 'Ana gave up.'],
])('creature %d failing with %s is told in plain words', (creature, code, words) => {
  expect(explainFailure({ creature, code }, [{ id: 4, name: 'ana' }])).toBe(words);
});
