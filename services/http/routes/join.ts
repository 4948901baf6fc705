import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import Type from 'typebox';
import type { World } from '../../../workers/sim/index.ts';
import { type BandInput, namesOfBands, objectionToBand } from '../../../workers/sim/index.ts';
import { linkTo } from '../../access/link.ts';
import type { ServedWorld } from '../../host/served-world.ts';
import { keys } from '../../scenario/input/shapes.ts';
import { bandLike, faultInBandName } from '../../social/band-names.ts';
import { admit, grantOf } from '../access.ts';
import { HttpError } from '../http-error.ts';
import { addressOf } from '../limits.ts';
import { bodyOf, described } from '../openapi.ts';
import { applyChange } from './admin-world.ts';

const JOIN = keys('a name, such as {"name": "Gold"}', { name: Type.String({ title: "your band's name" }) });
const UNKNOWN_LINK = 'This link is not valid. It may have been revoked or have expired. Ask the host for a new one.';

/** From one address. A room of friends shares one, so it allows for that. */
const ATTEMPTS = { max: 100, minutes: 1, says: 'try to join' };
const JOINS = { max: 30, minutes: 10, says: 'join' };

function limitByAddress(app: FastifyInstance, { max, minutes, says }: typeof JOINS) {
  const count = app.createRateLimit({ max, timeWindow: minutes * 60_000, keyGenerator: addressOf });
  return async (request: FastifyRequest, reply: FastifyReply): Promise<void> => {
    const limit = await count(request);
    if (limit.isAllowed || !limit.isExceeded) return;
    reply.header('retry-after', limit.ttlInSeconds);
    const message = `One address may ${says} ${max} times in ${minutes} min. Try again in ${limit.ttlInSeconds} s.`;
    throw new HttpError(429, 'rate-limit', message);
  };
}

function usesLeftOf({ tokens }: ServedWorld, request: FastifyRequest): number {
  const uses = tokens.usesLeftOf(grantOf(request).id);
  if (uses === undefined) throw new HttpError(401, 'unauthorized', UNKNOWN_LINK);
  if (uses === 0) throw new HttpError(410, 'used-up', 'This link has been used up. Ask the host for a new one.');
  return uses;
}

function requireRoomFor(world: World, input: BandInput): void {
  const taken = bandLike(input.name, namesOfBands(world));
  if (taken !== undefined)
    throw new HttpError(409, 'name-taken', `There is already a band ${JSON.stringify(taken)}. Choose another name.`);
  if (objectionToBand(world, input))
    throw new HttpError(409, 'world-full', 'The world is full, and has no room for another band. Tell the host.');
}

/** All that an open invitation's token can do. */
export async function joinApi(app: FastifyInstance, served: ServedWorld, linkBase: () => string): Promise<void> {
  const countJoin = limitByAddress(app, JOINS);
  app.addHook('onRequest', limitByAddress(app, ATTEMPTS));
  admit(app, served, ['join'], UNKNOWN_LINK);

  const join = async (request: FastifyRequest, reply: FastifyReply, name: string) => {
    const input = { type: 'band', name, safeStart: true } as const;
    usesLeftOf(served, request);
    await served.runQuery(grantOf(request), addressOf(request), 'join', async ({ pool }) =>
      requireRoomFor(pool.world, input),
    );
    await countJoin(request, reply);
    // A fork has the tokens of bands that were made after its tick.
    await served.revokeTokensOf(name);
    const made = await applyChange(served, input);
    const { token, id } = await served.tokens.redeem(grantOf(request).id, name);
    return { name, band: name, id, token, url: linkTo(linkBase(), token), ...made };
  };

  // One at a time, so that two can take neither the same last use nor the same name.
  let lastJoin: Promise<unknown> = Promise.resolve();
  app.post(
    '/join',
    described("Start a band, with an open invitation's token", { body: JOIN }),
    async (request, reply) => {
      const name = bodyOf(request, JOIN).name.normalize().trim();
      const fault = faultInBandName(name);
      if (fault) throw new HttpError(400, 'bad-name', fault);
      const joined = lastJoin.then(() => join(request, reply, name));
      lastJoin = joined.catch(() => undefined);
      return joined;
    },
  );

  app.get('/join', described('How many more may join by an open invitation'), async (request) => ({
    usesLeft: usesLeftOf(served, request),
  }));
}
