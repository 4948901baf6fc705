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
    ambush: 'a8b72bcd80618c69',
    fliers: 'e6681cb7b463e978',
    friends: 'aafab6e02252267c',
    people: '1b096e4cddf932e6',
    resuming: '38451598995f389c',
    ruins: '4d867d064c9b111e',
    scavengers: '1649b0047d6d7db2',
    steppe: '18f12a9ab6109849',
    trackers: '40a9aefb1c838cbd',
    mixed: 'fde9840ac5b5413d',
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
