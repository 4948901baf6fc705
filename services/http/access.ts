import type { FastifyInstance, FastifyRequest } from 'fastify';
import type { AccessRole } from '../../proto/messages.ts';
import { namesOfBands, type World } from '../../workers/sim/index.ts';
import type { Fog } from '../../workers/stream/fog.ts';
import type { Grant } from '../access/token-store.ts';
import { accountOf } from '../access/viewpoint.ts';
import type { ServedWorld } from '../host/served-world.ts';
import { HttpError } from './http-error.ts';
import { addressOf, WAITING_REQUESTS } from './limits.ts';
import { UnreadResponses } from './unread-responses.ts';

const grants = new WeakMap<FastifyRequest, Grant>();

const unauthorized = (message = 'Send the header "Authorization: Bearer TOKEN" with a valid token.') =>
  new HttpError(401, 'unauthorized', message);

/** Keeps a scope's routes to some roles. `unknownToken` is what to tell whoever sends a token that is no good. */
export function admit(
  scope: FastifyInstance,
  { tokens }: ServedWorld,
  roles: AccessRole[],
  unknownToken?: string,
): void {
  scope.addHook('onRequest', async (request, reply) => {
    reply.header('cache-control', 'no-store');
    const token = /^Bearer +(.+)$/i.exec(request.headers.authorization ?? '')?.[1];
    const grant = await tokens.check(token);
    if (grant && roles.includes(grant.role)) {
      grants.set(request, grant);
      return;
    }
    if (grant?.role === 'join')
      throw new HttpError(403, 'forbidden', 'An open invitation can only join: POST /api/join.');
    if (grant && token) throw new HttpError(403, 'forbidden', `A ${grant.role}'s token may not do that.`);
    reply.header('www-authenticate', 'Bearer');
    throw unauthorized(token ? unknownToken : undefined);
  });
}

/** A route whose scope admits nobody in particular is closed, not open. */
export function grantOf(request: FastifyRequest): Grant {
  const grant = grants.get(request);
  if (!grant) throw unauthorized();
  return grant;
}

/** Runs every GET of the scope as a query: its handler has the world to itself, and a flood starves nobody else. */
export function scheduleQueries(scope: FastifyInstance, served: ServedWorld): void {
  const { scheduler, tokens } = served;
  const unread = new UnreadResponses(scope);
  scope.addHook('onRoute', (route) => {
    const { handler, method, url } = route;
    if (method !== 'GET' && method !== 'HEAD') return;
    route.handler = async function (request, reply) {
      const grant = grantOf(request);
      const address = addressOf(request);
      if (scheduler.waitingFor({ account: accountOf(grant, address), kind: url }) >= WAITING_REQUESTS)
        throw new HttpError(
          429,
          'too-many-waiting',
          `${WAITING_REQUESTS} such requests are waiting. Send fewer at once.`,
        );
      return served.runQuery(grant, address, url, async () => {
        if (request.socket.destroyed) throw new HttpError(408, 'gone', 'The connection has closed.');
        if (!tokens.isValid(grant)) throw unauthorized();
        unread.requireRoom(request);
        return handler.call(this, request, reply);
      });
    };
  });
}

export function fogFor(request: FastifyRequest, world: World): Fog {
  const grant = grants.get(request);
  if (grant?.band === null) return null;
  const band = grant ? namesOfBands(world).indexOf(grant.band) : -1;
  // A reset may have taken the band away since the request was let in.
  if (band < 0) throw unauthorized();
  return band;
}
