import type { FastifyInstance } from 'fastify';
import type { Rect } from '../../../proto/messages.ts';
import { DEFAULT_TERRAIN_SAMPLES, MAX_TERRAIN_SAMPLES } from '../../../proto/terrain.ts';
import { namesOfBands, speciesOf, TICKS_PER_SECOND, type World } from '../../../workers/sim/index.ts';
import { cutToWorld, sizeOf } from '../../../workers/stream/area.ts';
import type { TerrainRequest } from '../../../workers/stream/terrain-window.ts';
import type { ServedWorld } from '../../host/served-world.ts';
import { feetOf } from '../../scenario/quantities.ts';
import { admit, fogFor } from '../access.ts';
import { HttpError } from '../http-error.ts';
import { described } from '../openapi.ts';
import { listBrains } from './brains.ts';
import { lookUpCreature } from './creature.ts';
import { badQuery, type Query, refuseUnknown } from './query.ts';
import { describeSpecies } from './species.ts';
import { watching } from './watching.ts';

function parseRect(text: string): Rect {
  const edges = text.split(',').map(feetOf);
  const [x0, z0, x1, z1] = edges;
  if (edges.length === 4 && edges.every(Number.isFinite) && x0 <= x1 && z0 <= z1) return [x0, z0, x1, z1];
  throw badQuery('rect must be x0,z0,x1,z1 in feet or with a unit, with x0 <= x1 and z0 <= z1.');
}

function parseTerrainQuery(world: World, query: Query): Omit<TerrainRequest, 'fog'> {
  const { rect: edges, samples: count = DEFAULT_TERRAIN_SAMPLES, format = 'json', obstacles = 'true' } = query;
  refuseUnknown(query, TERRAIN_QUERY);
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

const TERRAIN_QUERY = {
  rect: 'x0,z0,x1,z1; without it, the whole world',
  samples: `The most samples along a side, up to ${MAX_TERRAIN_SAMPLES}`,
  obstacles: 'true or false',
  format: 'json or binary',
};

/** The routes that any token may read. A player is told only what its band can see. */
export async function api(app: FastifyInstance, served: ServedWorld): Promise<void> {
  admit(app, served, ['admin', 'game', 'player', 'spectator']);
  watching(app, served);
  listBrains(app, served);

  const worldRoute = described('The tick and a census', { query: { hash: 'true adds the hash of the state' } });
  app.get<{ Querystring: Query }>('/world', worldRoute, async (request) => {
    const { pool } = served.instance;
    const fog = fogFor(request, pool.world);
    const wantsHash = served.pace.lockstep || (request.query.hash ?? 'false') !== 'false';
    return {
      ...(await pool.read('takeCensus', fog)),
      tickRate: TICKS_PER_SECOND,
      ...served.pace,
      size: sizeOf(pool.world),
      bands: namesOfBands(pool.world).filter(Boolean),
      workers: pool.workers,
      history: served.options.playback?.history,
      waitingFor: served.pace.lockstep ? served.waitingFor : undefined,
      goals: pool.world.plan.goal && (await pool.read('reportGoals', fog)),
      // With either, a player could work out what the fog hides.
      ...(fog === null && { seed: pool.world.plan.seed, hash: wantsHash ? await pool.read('hash') : undefined }),
    };
  });

  app.get<{ Params: { id: string }; Querystring: Query }>(
    '/creatures/:id',
    described('A creature, by id or name, and why it acts', {
      query: { missing: 'null answers null in place of 404', words: "true adds the same in a player's words" },
    }),
    async (request) => {
      const { pool } = served.instance;
      const report = await lookUpCreature(pool, request.params.id, fogFor(request, pool.world));
      // A browser logs every 404 as an error, and one that follows a creature expects to lose it.
      if (!report && request.query.missing !== 'null')
        throw new HttpError(404, 'unknown-creature', 'There is no such creature.');
      if (!report || request.query.words !== 'true') return report;
      return { ...report, words: await pool.read('describeCreature', report) };
    },
  );

  app.get('/species', described('The figures of every species'), async () => {
    const species = speciesOf(served.instance.pool.world);
    return species.map((one) => describeSpecies(one, species));
  });

  const terrainRoute = described('The land round a rect', { query: TERRAIN_QUERY });
  app.get<{ Querystring: Query }>('/terrain', terrainRoute, async (request, reply) => {
    const { pool } = served.instance;
    const asked = { ...parseTerrainQuery(pool.world, request.query), fog: fogFor(request, pool.world) };
    const bytes = await pool.read('encodeTerrainWindow', asked);
    reply.type(asked.json ? 'application/json; charset=utf-8' : 'application/octet-stream');
    return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  });
}
