import type { FastifyInstance } from 'fastify';
import type { History } from '../../../proto/answers.ts';
import type { ChronicleAnswer, Standings } from '../../../proto/chronicle.ts';
import { namesOfBands } from '../../../workers/sim/index.ts';
import type { ServedWorld } from '../../host/served-world.ts';
import { admit, fogFor, grantOf } from '../access.ts';
import { described } from '../openapi.ts';
import { indexOfBand } from './band-lookup.ts';
import { badQuery, type Query, refuseUnknown } from './query.ts';

const DEFAULT_LIMIT = 500;
const MAX_LIMIT = 1000;
const MAX_TICK = 2 ** 31 - 1;

const CHRONICLE_QUERY = {
  since: 'Only entries after this tick',
  until: 'Only entries up to this tick',
  band: "Only this band's entries",
  limit: `How many of the newest to give, up to ${MAX_LIMIT}`,
};

function wholeNumberIn(query: Query, name: string, least: number, most: number): number | undefined {
  const text = query[name];
  if (text === undefined) return undefined;
  if (/^\d+$/.test(String(text)) && Number(text) >= least && Number(text) <= most) return Number(text);
  throw badQuery(`${name} must be a whole number from ${least} to ${most}.`);
}

async function historyOf({ options: { playback, persistence }, instance }: ServedWorld): Promise<History | undefined> {
  if (!persistence) return playback?.history;
  const [first] = await persistence.storage.call((store) => store.checkpoints());
  return { first: first.tick, last: instance.pool.world.tick };
}

/** The chronicle and the standings. A player is told of other bands only what is public. */
export async function chronicleApi(app: FastifyInstance, served: ServedWorld): Promise<void> {
  admit(app, served, ['admin', 'game', 'player', 'spectator']);

  const route = described('What has happened that matters, in sentences', { query: CHRONICLE_QUERY });
  app.get<{ Querystring: Query }>('/chronicle', route, async (request): Promise<ChronicleAnswer> => {
    const { query } = request;
    refuseUnknown(query, CHRONICLE_QUERY);
    const { pool } = served.instance;
    const isAdmin = grantOf(request).role === 'admin';
    // Whoever may seek in a replay needs the entries that are still ahead.
    const ahead = isAdmin ? await served.options.playback?.chronicleAfter(pool.world.tick) : undefined;
    const { chronicle, bands } = ahead ?? { chronicle: pool.chronicle, bands: namesOfBands(pool.world) };
    const found = chronicle.read(bands, {
      fog: fogFor(request, pool.world),
      band: query.band === undefined ? undefined : indexOfBand(String(query.band), bands),
      since: wholeNumberIn(query, 'since', 0, MAX_TICK),
      until: wholeNumberIn(query, 'until', 0, MAX_TICK),
      limit: wholeNumberIn(query, 'limit', 1, MAX_LIMIT) ?? DEFAULT_LIMIT,
    });
    return { tick: pool.world.tick, ...found, history: isAdmin ? await historyOf(served) : undefined };
  });

  app.get('/standings', described("Each band's records and recent points"), async (): Promise<Standings> => {
    const { world, chronicle } = served.instance.pool;
    return { tick: world.tick, bands: chronicle.standings(namesOfBands(world), world.tick) };
  });
}
