import { describe, expect, it, vi } from 'vitest';
import { blueprintOf, loadBlueprint } from '../../services/scenario/load.ts';
import { shippedFiles } from '../../services/scenario/shipped.ts';
import { WorldPool } from '../../workers/pool/pool.ts';
import { RULES_VERSION } from '../../workers/pool/saved.ts';
import { mixedWorld } from '../support/worlds.ts';

/** A hash may change only together with the rules version, because stored worlds are verified against it. */
const PINNED = {
  rules: 6,
  hashes: {
    ambush: '242044aecf1d12e1',
    fliers: '05904030d38c0cf1',
    friends: '09b7f0174904e74f',
    people: 'a444d0af9c39ad53',
    resuming: 'aec13d1025ee24f5',
    ruins: '6dd7b2c617a9f0dd',
    scavengers: 'c744d10943b0cb4a',
    steppe: '4ea1b3f2eac5fbaa',
    trackers: '52d27c847667119a',
    mixed: 'efdfdedd02f1b5f1',
  },
};

/** Every brain among 10,000 wild animals, with walls, water, and a year short enough for births and deaths. */
const MIXED = {
  ...mixedWorld(10_000),
  cover: [{ kind: 'water', rect: [11_700, 18_700, 11_760, 19_000] }],
  ecology: { year: '60s' },
  settings: { lifePeriod: 2, rotTime: 10 },
};

it('pins every shipped scenario, under the present rules', () => {
  expect(Object.keys(PINNED.hashes)).toEqual([...shippedFiles('scenarios').keys(), 'mixed']);
  expect(RULES_VERSION).toBe(PINNED.rules);
});

describe.each([
  ['never', 'on'],
  ['always', 'on'],
  ['always', 'off'],
])('with STEPPE_COMPILE=%s and STEPPE_SHORTCUTS=%s', (wish, shortcuts) => {
  it.each(Object.entries(PINNED.hashes))('%s has its pinned hash', async (name, hash) => {
    vi.stubEnv('STEPPE_COMPILE', wish);
    vi.stubEnv('STEPPE_SHORTCUTS', shortcuts);
    const pool = await WorldPool.create(await (name === 'mixed' ? blueprintOf(MIXED) : loadBlueprint(name, {})), 1);
    try {
      const { measures } = await pool.advance({ ticks: name === 'steppe' ? 30 : 600, measure: true });
      expect(measures.isCompiled).toBe(wish === 'always');
      expect(`${name} ${await pool.read('hash')}`).toBe(`${name} ${hash}`);
    } finally {
      await pool.close();
    }
  });
});
