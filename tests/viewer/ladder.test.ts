import { expect, test } from 'vitest';
import type { Why } from '../../proto/answers.ts';
import { describeFinding, LADDERS, ladderOf, REFLEXES } from '../../viewer/play/ladder.ts';
import { whyOf } from '../../workers/explain.ts';
import { BRAIN_NAMES, RULE_NAMES } from '../../workers/sim/rules/decisions/brain-list.ts';
import { Scene } from '../support/scene.ts';

test('a ladder shows the lines that were asked, the winner, and the rest of the brain', () => {
  const lines = [
    { rule: 'close-threat', holds: false, findings: [] },
    { rule: 'hungry', holds: true, findings: [] },
    { rule: 'prey', holds: true, findings: [{ what: 'distance', value: 131.8, limit: 20, unit: 'ft' }] },
  ];
  const ladder = ladderOf({ brain: 'predator', rule: 'prey', lines } as Why);
  expect(ladder.map(({ rule, state }) => `${rule} ${state}`).join()).toBe(
    'close-threat failed,hungry passed,prey won,tired unasked,hunting unasked,graze unasked',
  );
  expect(describeFinding(ladder[2].findings[0], String)).toBe('distance: 132 ft (limit 20)');
  expect(RULE_NAMES).toEqual(expect.arrayContaining([...LADDERS.values()].flat()));
});

const person = (role: string, more = {}) => ({ species: 'human', role, ...more });

/** One for each ladder, with nothing to do, so that every line is asked. Those of a band stand by its lead. */
const IDLERS = {
  'band-member': person('member', { band: 'red', at: [1000, 1000] }),
  ally: person('companion', { owner: 'band-member', at: [1005, 1000] }),
  captured: { species: 'hippidion', role: 'captured', owner: 'band-member', at: [1000, 1006] },
  predator: { species: 'dire-wolf', hungry: true, at: [25_000, 1000] },
  'stands-its-ground': { species: 'bison', at: [25_000, 4000] },
  'keeps-its-distance': { species: 'hippidion', at: [25_000, 7000] },
  guard: person('guard', { at: [25_000, 10_000], post: [25_000, 10_000] }),
  villager: person('neutral', { at: [25_000, 13_000], home: [25_000, 13_000] }),
  neutral: person('neutral', { hungry: true, at: [25_000, 16_000] }),
  hostile: person('hostile', { at: [25_000, 19_000] }),
  thief: person('thief', { at: [25_000, 22_000] }),
  tracker: person('tracker', { at: [25_000, 25_000] }),
};

test("the viewer's ladders are the lines that the brains ask, in their order", async () => {
  const scene = await Scene.of({ creatures: Object.entries(IDLERS).map(([name, entry]) => ({ name, ...entry })) });
  scene.run(1);
  const asked = new Map<string, string[]>();
  for (const name of Object.keys(IDLERS)) {
    const rules = whyOf(scene.world, scene.row(name)).lines.map(({ rule }) => rule);
    const reflexes = name === 'captured' ? [] : REFLEXES;
    expect(rules.splice(0, reflexes.length), name).toEqual(reflexes);
    asked.set(name, rules);
  }
  // A hungry predator never comes to the line that a fed one ends on.
  asked.get('predator')?.push('graze');
  expect(LADDERS).toEqual(asked);
});

test('only a brain of one line has no ladder', () => {
  expect(BRAIN_NAMES.filter((brain) => !LADDERS.has(brain))).toEqual(['by-role', 'still', 'subdued']);
});
