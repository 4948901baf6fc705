import type { FastifyInstance } from 'fastify';
import { MAX_SAMPLES, SEASON_NAMES, seasonOf, yearOf } from '../../../workers/sim/index.ts';
import type { ServedWorld } from '../../host/served-world.ts';
import { admit } from '../access.ts';
import { described } from '../openapi.ts';
import { badQuery, type Query, refuseUnknown } from './query.ts';

const DEFAULT_POINTS = 300;
const MAX_POINTS = MAX_SAMPLES + 1;
const LEDGER_QUERY = { points: `The most samples to give, up to ${MAX_POINTS}` };

function parsePoints(query: Query): number {
  refuseUnknown(query, LEDGER_QUERY);
  const count = Number(query.points ?? DEFAULT_POINTS);
  if (Number.isInteger(count) && count >= 1 && count <= MAX_POINTS) return count;
  throw badQuery(`points must be a whole number from 1 to ${MAX_POINTS}.`);
}

/** The calendar is for anyone. The ledger counts what the fog hides, and so is not for players. */
export async function ecologyApi(app: FastifyInstance, served: ServedWorld): Promise<void> {
  await app.register(async (scope) => {
    admit(scope, served, ['admin', 'game', 'player', 'spectator']);
    scope.get('/calendar', described('The year and the season'), async () => {
      const { world } = served.instance.pool;
      const yearTicks = yearOf(world);
      const year = Math.floor(world.tick / yearTicks) + 1;
      return {
        tick: world.tick,
        year,
        season: SEASON_NAMES[seasonOf(world)],
        yearTicks,
        ecology: world.plan.ecology !== undefined,
      };
    });
  });
  await app.register(async (scope) => {
    admit(scope, served, ['admin', 'game', 'spectator']);
    const route = described('Births, arrivals and deaths by species and cause, over time. Not for players', {
      query: LEDGER_QUERY,
    });
    scope.get<{ Querystring: Query }>('/ledger', route, (request) => {
      const points = parsePoints(request.query);
      return served.instance.pool.read('ledger', { points });
    });
  });
}
