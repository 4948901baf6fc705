import type { FastifyInstance } from 'fastify';
import type { Rect } from '../../proto/messages.ts';
import { DEFAULT_TERRAIN_SAMPLES, MAX_TERRAIN_SAMPLES } from '../../proto/terrain.ts';
import { TICKS_PER_SECOND } from '../../workers/sim/math/units.ts';
import type { World } from '../../workers/sim/world/world.ts';
import { cutToWorld, sizeOf } from '../../workers/stream/area.ts';
import type { TerrainRequest } from '../../workers/stream/terrain-window.ts';
import { feetOf } from '../scenario/quantities.ts';
import type { ServedWorld } from '../stream/connection.ts';
import { HttpError } from './guards.ts';
import { describeSpecies } from './species.ts';

type Query = Record<string, string | string[] | undefined>;

const badQuery = (message: string) => new HttpError(400, 'bad-query', message);

function parseRect(text: string): Rect {
  const edges = text.split(',').map(feetOf);
  const [x0, z0, x1, z1] = edges;
  if (edges.length === 4 && edges.every(Number.isFinite) && x0 <= x1 && z0 <= z1) return [x0, z0, x1, z1];
  throw badQuery('rect must be x0,z0,x1,z1 in feet or with a unit, with x0 <= x1 and z0 <= z1.');
}

function parseTerrainQuery(world: World, query: Query): TerrainRequest {
  const {
    rect: edges,
    samples: count = DEFAULT_TERRAIN_SAMPLES,
    format = 'json',
    obstacles = 'true',
    ...unknown
  } = query;
  const [stray] = Object.keys(unknown);
  if (stray !== undefined)
    throw badQuery(`"${stray}" is not expected. The parameters are rect, samples, obstacles and format.`);
  const rect = cutToWorld(world, edges === undefined ? undefined : parseRect(String(edges)));
  if (!rect) throw badQuery(`rect lies outside the world, which is ${sizeOf(world).join(' by ')} ft.`);
  const samples = Number(count);
  if (!Number.isInteger(samples) || samples < 1 || samples > MAX_TERRAIN_SAMPLES) {
    throw badQuery(`samples must be a whole number from 1 to ${MAX_TERRAIN_SAMPLES}.`);
  }
  if (format !== 'json' && format !== 'binary') throw badQuery('format must be json or binary.');
  if (obstacles !== 'true' && obstacles !== 'false') throw badQuery('obstacles must be true or false.');
  return { rect, samples, obstacles: obstacles === 'true', json: format === 'json' };
}

/** The routes under /api, which all need the token. */
export async function api(app: FastifyInstance, { pool, isAdmin }: ServedWorld): Promise<void> {
  const { world } = pool;

  app.addHook('onRequest', async (request, reply) => {
    reply.header('cache-control', 'no-store');
    if (isAdmin(/^Bearer +(.+)$/i.exec(request.headers.authorization ?? '')?.[1])) return;
    reply.header('www-authenticate', 'Bearer');
    throw new HttpError(401, 'unauthorized', 'Send the header "Authorization: Bearer TOKEN" with a valid token.');
  });

  app.get('/world', async () => ({
    ...(await pool.read('takeCensus', undefined)),
    tickRate: TICKS_PER_SECOND,
    size: sizeOf(world),
    seed: world.plan.seed,
    bands: world.plan.bands,
    workers: pool.workers,
  }));

  app.get<{ Params: { id: string } }>('/creatures/:id', async ({ params }) => {
    const report = await pool.explain(params.id);
    if (!report) throw new HttpError(404, 'unknown-creature', `There is no creature "${params.id}".`);
    return report;
  });

  app.get('/species', async () => world.plan.species.map((species) => describeSpecies(species, world.plan.species)));

  app.get<{ Querystring: Query }>('/terrain', async ({ query }, reply) => {
    const request = parseTerrainQuery(world, query);
    const bytes = await pool.read('encodeTerrainWindow', request);
    reply.type(request.json ? 'application/json; charset=utf-8' : 'application/octet-stream');
    return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  });
}
