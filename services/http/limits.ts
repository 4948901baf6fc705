import { IncomingMessage } from 'node:http';
import rateLimit, { normalizeIP } from '@fastify/rate-limit';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { isLoopback } from './guards.ts';
import { HttpError } from './http-error.ts';

export const BODY_BYTES = 256 * 1024;
/** Of one account, for one route. */
export const WAITING_REQUESTS = 1000;
export const DEFAULT_REQUEST_RATE = 500;

/** Long enough that a viewer's burst of terrain is averaged out. */
const WINDOW_SECONDS = 10;
/** Loopback may be a proxy that is not trusted, and so stand for every client. */
const LOOPBACK_FACTOR = 10;

/**
 * Node takes any request with an `Upgrade` header out of HTTP, body and all, if its `upgrade` stays true. curl and Java
 * offer `h2c` with ordinary requests, so only an offer of a websocket counts.
 */
class Request extends IncomingMessage {
  declare private offersUpgrade: boolean;

  get upgrade(): boolean {
    return this.offersUpgrade && (this.method === 'CONNECT' || this.headers.upgrade?.toLowerCase() === 'websocket');
  }

  set upgrade(offered: boolean) {
    this.offersUpgrade = offered;
  }
}

/** The options of the HTTP server that bound what a request may hold, and for how long. */
export const SERVER_LIMITS = {
  bodyLimit: BODY_BYTES,
  requestTimeout: 30_000,
  http: { headersTimeout: 10_000, connectionsCheckingInterval: 1000, maxHeaderSize: 16_384, IncomingMessage: Request },
};

/** The client's. An IPv6 network of 64 bits counts as one address, since one machine may use all of it. */
export const addressOf = (request: FastifyRequest): string => normalizeIP(request.ip ?? '');

/** Whether a trusted proxy has said whom the request is from. */
export const isForwarded = (request: FastifyRequest): boolean => (request.ips?.length ?? 0) > 1;

/** Every request counts, those with no token or no route too, but for the probes of health. */
export async function limitRequestRate(app: FastifyInstance, perSecond: number): Promise<void> {
  await app.register(rateLimit, { global: false });
  const rateOf = (request: FastifyRequest) =>
    perSecond * (!isForwarded(request) && isLoopback(addressOf(request)) ? LOOPBACK_FACTOR : 1);
  const count = app.createRateLimit({
    timeWindow: WINDOW_SECONDS * 1000,
    keyGenerator: addressOf,
    max: (request) => WINDOW_SECONDS * rateOf(request),
    allowList: ({ routeOptions: { url } }) => url === '/healthz' || url === '/readyz',
  });
  app.addHook('onRequest', async (request, reply) => {
    const limit = await count(request);
    if (limit.isAllowed || !limit.isExceeded) return;
    reply.header('retry-after', limit.ttlInSeconds);
    throw new HttpError(429, 'rate-limit', `Send at most ${limit.max} requests in ${WINDOW_SECONDS} s.`);
  });
}
