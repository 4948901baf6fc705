import type { FastifyInstance, FastifyRequest } from 'fastify';
import type { AccessRole } from '../../proto/messages.ts';
import { namesOfBands } from '../../workers/sim/world/bands.ts';
import type { World } from '../../workers/sim/world/world.ts';
import type { Fog } from '../../workers/stream/fog.ts';
import type { Grant } from '../host/keyring.ts';
import type { ServedWorld } from '../stream/served-world.ts';
import { HttpError } from './guards.ts';

const grants = new WeakMap<FastifyRequest, Grant>();

const unauthorized = () =>
  new HttpError(401, 'unauthorized', 'Send the header "Authorization: Bearer TOKEN" with a valid token.');

/** Keeps a scope's routes to some roles. */
export function admit(scope: FastifyInstance, { keyring }: ServedWorld, roles: AccessRole[]): void {
  scope.addHook('onRequest', async (request, reply) => {
    reply.header('cache-control', 'no-store');
    const token = /^Bearer +(.+)$/i.exec(request.headers.authorization ?? '')?.[1];
    const grant = await keyring.check(token);
    if (grant && roles.includes(grant.role)) {
      grants.set(request, grant);
      return;
    }
    if (grant && token) throw new HttpError(403, 'forbidden', `A ${grant.role}'s token may not do that.`);
    reply.header('www-authenticate', 'Bearer');
    throw unauthorized();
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
