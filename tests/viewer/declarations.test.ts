import { expect, test } from 'vitest';
import { explainStatus } from '../../services/stream/receipt-words.ts';

import { whyOf } from '../../workers/queries/explain.ts';
import { ladderOf } from '../../workers/queries/ladder.ts';
import { brainNamed } from '../../workers/sim/index.ts';
import { OUTCOME_NAMES, Outcome } from '../../workers/sim/rules/state/tables/order-codes.ts';
import { Scene } from '../support/scene.ts';

/** `asked` has a + before each rule that held. */
function ladderAfter(brain: string, asked: string) {
  const lines = asked.split(' ').map((word) => ({ rule: word.replace('+', ''), holds: word[0] === '+', findings: [] }));
  return ladderOf(brainNamed(brain), lines);
}

test.each([
  ['predator', 'leaving +hungry carcass +prey', 'tired hunting'],
  ['predator', '+leaving', 'hungry carcass prey tired hunting graze'],
  ['predator', 'leaving hungry tired +graze', ''],
  ['neutral', 'leaving +home-near +home', 'target talked-to graze'],
  ['neutral', 'leaving home-near +threat', 'carcass hungry prey talked-to graze'],
  ['neutral', 'leaving home-near threat carcass +hungry +prey', 'talked-to graze'],
  [
    'neutral',
    '+leaving',
    'home-near raider outing gather evening home target threat carcass hungry prey talked-to graze',
  ],
])('a %s that was asked "%s" has "%s" below the winner', (brain, asked, below) => {
  const unasked = ladderAfter(brain, asked).filter(({ state }) => state === 'unasked');
  expect(unasked.map(({ rule }) => rule).join(' ')).toBe(below);
});

test('why has the whole ladder in words, beginning with its lines', async () => {
  const scene = await Scene.of({
    creatures: [
      { name: 'wolf', species: 'dire-wolf', at: [9000, 9000], hungry: true, heading: 90 },
      { name: 'mare', species: 'hippidion', at: [9190, 9000], still: true },
    ],
  });
  scene.run(30);
  const { lines, ladder } = whyOf(scene.world, scene.row('wolf'));
  expect(ladder.slice(0, lines.length).map(({ rule }) => rule)).toEqual(lines.map(({ rule }) => rule));
  expect(ladder[0]).toEqual({ rule: 'surprised', says: 'Taken by surprise', isReflex: true, state: 'failed' });
  expect(ladder.filter(({ isReflex }) => !isReflex).map(({ says, state }) => `${says}: ${state}`)).toEqual([
    'Hungry: passed',
    'Sees a carcass: failed',
    'Sees prey: won',
    'Tired: unasked',
    'Searches for prey: unasked',
  ]);
  expect(whyOf(scene.world, scene.row('mare')).ladder).toEqual([
    { rule: 'still', says: 'Keeps still', isReflex: false, state: 'won' },
  ]);
});

test('every way for an order to fail has words of its own', () => {
  const codes = [...OUTCOME_NAMES.slice(Outcome.Finished + 1), 'died', 'left'];
  expect(codes.filter((code) => explainStatus('failed', code).includes('('))).toEqual([]);
});
