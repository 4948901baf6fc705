import { describe, expect, it } from 'vitest';
import { blueprintOf } from '../../services/scenario/load.ts';
import { WorldPool } from '../../workers/pool/pool.ts';
import { explainCreature, whyOf } from '../../workers/queries/explain.ts';
import { Watchdog } from '../../workers/queries/watchdog.ts';
import { TURN } from '../../workers/sim/engine/math/angles.ts';
import { ACTION_NAMES } from '../../workers/sim/open-world.ts';
import { BRAIN_NAMES, REFLEXES, RULE_NAMES } from '../../workers/sim/rules/decisions/brain-list.ts';
import { Action, Gait } from '../../workers/sim/rules/state/tables/codes.ts';
import { scratch, steppe } from '../support/built.ts';
import { expectNobodyLostOrDoubled, livingRows } from '../support/invariants.ts';
import { Scene, seconds } from '../support/scene.ts';
import { mixedWorld } from '../support/worlds.ts';

describe('a world with every brain', () => {
  it('has one hash on 1, 2 and 8 workers, whether or not anyone asks why', async () => {
    const scenario = mixedWorld(1000);
    scenario.creatures.push({ species: 'human', role: 'avatar', at: [11_500, 19_700] });
    const scene = new Scene(await blueprintOf(scenario));
    const { world } = scene;
    const [brains, rules] = [new Set(), new Set()];
    while (world.tick < 1500) {
      scene.run(7);
      for (const me of livingRows(world).filter(
        (row) => world.creatures.role[row] !== 0 || world.creatures.target[row] >= 0,
      )) {
        const why = whyOf(world, me);
        expect(`${why.rule} ${why.action}`).toBe(
          `${RULE_NAMES[world.creatures.rule[me]]} ${ACTION_NAMES[world.creatures.action[me]]}`,
        );
        brains.add(why.brain);
        rules.add(why.rule);
      }
    }
    expect(BRAIN_NAMES.filter((name) => !brains.has(name))).toEqual(['by-role']);
    expect([...rules]).toEqual(
      expect.arrayContaining(['under-fire', 'half-dead', 'close-threat', 'prey', 'demand', 'quarry', 'heel', 'order']),
    );
    expectNobodyLostOrDoubled(world);
    for (const workers of [1, 2, 8]) {
      const pool = await WorldPool.create(await blueprintOf(scenario, { squareSize: 5000 * 256 }), workers);
      await pool.advance({ ticks: world.tick });
      const hash = await pool.read('hash');
      await pool.close();
      expect(hash).toBe(scene.hash);
    }
  });
});

describe('why', () => {
  it('gives the rules that lost with their values, the one that won, and the flags that wait', async () => {
    const scene = await Scene.of({
      creatures: [
        { name: 'wolf', species: 'dire-wolf', at: [1000, 1000], hungry: true, fatigue: 0.2, health: 0.8 },
        { name: 'cow', species: 'bison', at: [1016, 1000], heading: 270 },
      ],
    });
    const { why } = explainCreature(scene.run(15).world, 'wolf');
    expect(why).toMatchObject({
      rule: 'close-threat',
      action: 'flee',
      brain: 'predator',
      threat: 2,
      flags: expect.arrayContaining(['hunting']),
    });
    expect(why.lines.map(({ rule, holds }) => [rule, holds])).toEqual(
      REFLEXES.slice(0, 7).map(({ rule }) => [rule, rule === 'close-threat']),
    );
    expect(why.lines[1].findings).toEqual([{ what: 'fatigue', value: expect.closeTo(20_000, -3.5), limit: 100_000 }]);
    expect(why.lines[5].findings[0]).toMatchObject({ what: 'hit points', limit: 50, unit: 'hit points' });
  });
});

describe('the watchdog', () => {
  /** Holds a creature to a made-up behaviour, in place of the tick. */
  async function alarmsFor(misbehave) {
    const { world } = await Scene.of({ creatures: [{ species: 'bison', at: [1000, 1000] }] });
    const watchdog = new Watchdog(world);
    for (world.tick = 1; world.tick < seconds(30); world.tick++) {
      world.creatures.gait[0] = Gait.Walk;
      misbehave(world.creatures, world.tick);
      watchdog.observe();
    }
    return watchdog.alarms.map(({ kind, id, tick }) => [kind, id, tick]);
  }

  it('reports one that is stuck, orbiting or flipping, and not one that walks', async () => {
    const walk = ({ x }) => x.set([x[0] + 80]);
    const circle = ({ x, z, heading }, tick) => {
      heading[0] = (tick * TURN) / 60;
      [x[0], z[0]] = [256_000 + 5000 * Math.cos(tick / 9.55), 256_000 + 5000 * Math.sin(tick / 9.55)];
    };
    const dither = (creatures, tick) => {
      walk(creatures);
      creatures.action[0] = tick % 10 < 5 ? Action.Flee : Action.Attack;
    };
    expect(await alarmsFor(() => {})).toEqual([['stuck', 1, 301]]);
    expect(await alarmsFor(circle)).toEqual([['orbiting', 1, 301]]);
    expect(await alarmsFor(dither)).toEqual([['flipping', 1, 40]]);
    expect(await alarmsFor(walk)).toEqual([]);
  });

  it.each(['fliers', 'people', 'trackers', 'resuming'])('finds nothing in the shipped %s', async (name) => {
    const { status, stdout } = await steppe('run', name, '--ticks', 2500, '--workers', 1, '--watchdog', '--json');
    expect([JSON.parse(stdout).watchdog, status]).toEqual([[], 0]);
  });

  it('makes `steppe run` fail, naming the creature and the tick', async () => {
    const brains = {
      pacer: {
        like: 'keeps-its-distance',
        rules: [
          {
            do: 'patrol',
            points: [
              [1000, 1000],
              [1020, 1000],
              [1020, 1020],
              [1000, 1020],
            ],
          },
        ],
      },
    };
    const species = { zebra: { extends: 'hippidion', brain: 'pacer', walk: 20 } };
    const creatures = [{ name: 'pacer', species: 'zebra', at: [1000, 1000] }];
    const { status, stderr } = await steppe(
      'run',
      scratch()('s.json', JSON.stringify({ terrain: 'flat', brains, species, creatures })),
      '--ticks',
      400,
      '--watchdog',
    );
    expect([status, stderr]).toEqual([1, expect.stringMatching(/Tick \d+: zebra 1 \("pacer"\) is orbiting/)]);
  });
});
