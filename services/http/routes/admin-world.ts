import type { FastifyInstance } from 'fastify';
import type { Load } from '../../../proto/answers.ts';
import { MAX_STEP_TICKS } from '../../../proto/schemas.ts';
import type { ServedWorld } from '../../host/served-world.ts';
import type { AdminInput } from '../../host/tick-runner.ts';
import { integerIn, keys, numberIn, optional } from '../../scenario/input/shapes.ts';
import { MAX_SEED } from '../../scenario/limits.ts';
import { HttpError } from '../http-error.ts';
import { bodyOf, described } from '../openapi.ts';

const STEP = keys('a step, such as {"ticks": 15}', optional({ ticks: integerIn(1, MAX_STEP_TICKS) }));
const SPEED = keys('a speed, such as {"speed": 2}', { speed: numberIn(0.1, 32) });
const RESET = keys('a seed, such as {"seed": 7}', optional({ seed: integerIn(0, MAX_SEED) }));
const SEEK = keys('a tick, such as {"tick": 900}', { tick: integerIn(0, 2 ** 31 - 1) });

/** Resolves once the input has entered the world, with the ids of the creatures that it made. */
export async function applyChange(served: ServedWorld, input: AdminInput) {
  const { verdict, tick } = await served.change(input);
  if (verdict.status === 'rejected')
    throw new HttpError(verdict === served.instance.runner.refusal ? 409 : 400, verdict.code, verdict.message);
  return { tick, creatures: verdict.creatures };
}

/** What is in the world, and when it moves. */
export function adminWorld(app: FastifyInstance, served: ServedWorld): void {
  const setPace: ServedWorld['setPace'] = async (change) => {
    if (served.pace.lockstep) throw new HttpError(409, 'lockstep', 'A world in lockstep has no clock. Step it.');
    return served.setPace(change);
  };

  const requireThrowaway = () => {
    if (!served.options.persistence && !served.options.playback) return;
    throw new HttpError(
      409,
      'stored',
      'A stored world cannot be reset. Make another with "steppe new" or "steppe fork".',
    );
  };

  app.get(
    '/load',
    described('Tick time by phase, jobs by worker, and creatures by map square'),
    async (): Promise<Load> => {
      const { pool, runner } = served.instance;
      const squares = await pool.read('countBySquare');
      return { tick: pool.world.tick, ...runner.profile.costs, squares, cluster: served.clusterReport };
    },
  );

  app.post('/pause', described('Stop the clock'), () => setPace({ paused: true }));
  app.post('/resume', described('Start the clock again'), () => setPace({ paused: false }));
  app.post('/speed', described('Run at a multiple of real time', { body: SPEED }), async (request) =>
    setPace(bodyOf(request, SPEED)),
  );

  const stepRoute = described('Advance a world that is paused, or in lockstep with no band connected', { body: STEP });
  app.post('/step', stepRoute, async (request) => ({
    tick: (await served.step(request, null, bodyOf(request, STEP).ticks ?? 1)).tick,
  }));

  app.post('/reset', described('Make a world in lockstep afresh', { body: RESET }), async (request) => {
    const { seed } = bodyOf(request, RESET);
    requireThrowaway();
    if (!served.pace.lockstep) throw new HttpError(409, 'not-lockstep', 'Only a server in --lockstep can be reset.');
    await served.reset(seed);
    const { tick, plan } = served.instance.pool.world;
    return { tick, seed: plan.seed };
  });

  app.post('/restart', described('Play a throwaway world again from its start'), async () => {
    requireThrowaway();
    await served.reset();
    return { tick: 0 };
  });

  app.post('/seek', described('Jump to a tick of a replay', { body: SEEK }), async (request) => {
    const { tick } = bodyOf(request, SEEK);
    if (!served.options.playback) throw new HttpError(409, 'not-replay', 'Only "steppe replay" can seek.');
    await served.reset(tick);
    return { tick };
  });
}
