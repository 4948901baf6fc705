import { describe, expect, it, vi } from 'vitest';
import { blueprintOf, loadBlueprint } from '../../services/scenario/load.ts';
import { shippedFiles } from '../../services/scenario/shipped.ts';
import { WorldPool } from '../../workers/pool/pool.ts';
import { RULES_VERSION } from '../../workers/pool/saved.ts';
import { mixedWorld } from '../support/worlds.ts';

/** A hash may change only together with the rules version, because stored worlds are verified against it. */
const PINNED = {
  rules: 7,
  hashes: {
    ambush: 'bb27a6192f58dec0',
    fliers: 'e8d9307ab6d4fd3b',
    friends: '4432252f5f3aa480',
    people: '545fffe3e7a9913f',
    resuming: '62968686f4a83f71',
    ruins: '22e690ed75a85105',
    scavengers: '5b52e9e256b1a940',
    steppe: '2095e4254ae37a13',
    trackers: '9864ccd9569dbf90',
    mixed: '8dd59daf6e6e45bb',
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
