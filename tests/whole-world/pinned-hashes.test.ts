import { describe, expect, it, vi } from 'vitest';
import { blueprintOf, loadBlueprint } from '../../services/scenario/load.ts';
import { shippedFiles } from '../../services/scenario/shipped.ts';
import { WorldPool } from '../../workers/pool/pool.ts';
import { RULES_VERSION } from '../../workers/pool/saved.ts';
import { mixedWorld } from '../support/worlds.ts';

/** A hash may change only together with the rules version, because stored worlds are verified against it. */
const PINNED = {
  rules: 5,
  hashes: {
    ambush: 'ca6918945ae428ad',
    fliers: '545a0013c11b191a',
    friends: 'c22f4efd8fffc800',
    people: 'b70415dcb32f0d0d',
    resuming: '77cd016846385389',
    ruins: 'c3c599bfc3e8a481',
    steppe: '0b5d1ecd9a254c16',
    trackers: '06b7ebe659743915',
    mixed: 'd66684d2009a5fbe',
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

describe.each(['never', 'always'])('with STEPPE_COMPILE=%s', (wish) => {
  it.each(Object.entries(PINNED.hashes))('%s has its pinned hash', async (name, hash) => {
    vi.stubEnv('STEPPE_COMPILE', wish);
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
