import { describe, expect, it, vi } from 'vitest';
import { blueprintOf, loadBlueprint } from '../../services/scenario/load.ts';
import { shippedFiles } from '../../services/scenario/shipped.ts';
import { WorldPool } from '../../workers/pool/pool.ts';
import { RULES_VERSION } from '../../workers/pool/saved.ts';
import { mixedWorld } from '../support/worlds.ts';

/** A hash may change only together with the rules version, because stored worlds are verified against it. */
const PINNED = {
  rules: 4,
  hashes: {
    ambush: '18c75da1401218e8',
    fliers: '25d7a1b9b0e68e28',
    friends: '91059997b6f58500',
    people: 'b8c334b0a2938ceb',
    resuming: 'aed8b04bc56de721',
    ruins: '02860952f3354383',
    steppe: 'bd0a27ae71cc4fa4',
    trackers: '5cf83a853fd91e2b',
    mixed: 'c5eaf8dc81d1d10b',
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
