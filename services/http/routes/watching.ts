import type { FastifyInstance } from 'fastify';
import { MAX_SIGHT_FIELDS, type Point } from '../../../proto/answers.ts';
import { idOf } from '../../../workers/sim/index.ts';
import type { ServedWorld } from '../../host/served-world.ts';
import { feetOf } from '../../scenario/quantities.ts';
import { fogFor } from '../access.ts';
import { described } from '../openapi.ts';
import { badQuery, type Query, refuseUnknown } from './query.ts';

const CLASH_QUERY = { near: "x,z; without it, the world's north-west corner" };
const SIGHT_QUERY = {
  of: `Up to ${MAX_SIGHT_FIELDS} ids or names, with commas between`,
  ahead: 'true keeps to the arc in which a sneaker is detected',
};

const MAX_ATTACKERS = 64;
const ODDS_QUERY = {
  of: `The attackers: up to ${MAX_ATTACKERS} ids or names, with commas between`,
  target: 'An id or a name; without it, the closest enemy of the first attacker',
};

function parseAddresses(of: Query[string], most: number): string[] {
  const addresses = of ? String(of).split(',') : [];
  if (addresses.length > 0 && addresses.length <= most) return addresses;
  throw badQuery(`of must list 1 to ${most} ids or names, such as of=4,ana.`);
}

function parsePoint(text: string): Point {
  const [x, z, ...rest] = text.split(',').map(feetOf);
  if (rest.length === 0 && Number.isFinite(x) && Number.isFinite(z)) return [x, z];
  throw badQuery('near must be x,z in feet or with a unit.');
}

/** The routes that help to find and to read a scene. */
export function watching(app: FastifyInstance, served: ServedWorld): void {
  const clashRoute = described('The nearest hunts and fights', { query: CLASH_QUERY });
  app.get<{ Querystring: Query }>('/clashes', clashRoute, async (request) => {
    refuseUnknown(request.query, CLASH_QUERY);
    const near = parsePoint(String(request.query.near ?? '0,0'));
    const { pool } = served.instance;
    return pool.read('findClashes', { near, fog: fogFor(request, pool.world) });
  });

  const oddsRoute = described('An estimate of how an attack would go', { query: ODDS_QUERY });
  app.get<{ Querystring: Query }>('/odds', oddsRoute, async (request) => {
    refuseUnknown(request.query, ODDS_QUERY);
    const { of, target } = request.query;
    const { pool } = served.instance;
    return pool.read('estimateOdds', {
      attackers: parseAddresses(of, MAX_ATTACKERS).map((address) => idOf(pool.world, address)),
      target: target === undefined ? undefined : idOf(pool.world, String(target)),
      fog: fogFor(request, pool.world),
    });
  });

  const sightRoute = described('The ground that creatures can see', { query: SIGHT_QUERY });
  app.get<{ Querystring: Query }>('/sight', sightRoute, async (request) => {
    refuseUnknown(request.query, SIGHT_QUERY);
    const { of, ahead = 'false' } = request.query;
    const addresses = parseAddresses(of, MAX_SIGHT_FIELDS);
    if (ahead !== 'true' && ahead !== 'false') throw badQuery('ahead must be true or false.');
    const { pool } = served.instance;
    const ids = addresses.map((address) => idOf(pool.world, address));
    return pool.read('sightFields', { ids, ahead: ahead === 'true', fog: fogFor(request, pool.world) });
  });
}
