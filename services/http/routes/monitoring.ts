import type { FastifyInstance } from 'fastify';
import type { ServedWorld } from '../../host/served-world.ts';
import { admit } from '../access.ts';
import { HttpError } from '../http-error.ts';
import { addressOf } from '../limits.ts';
import type { Logger } from '../logger.ts';
import { described } from '../openapi.ts';

/** An admin's pause is no reason: orders are still taken, and wait. */
function requireReady({ options: { persistence, cluster }, instance, pace }: ServedWorld): void {
  if (persistence?.storage.isLost) throw new HttpError(503, 'storage-lost', 'The storage worker has stopped.');
  if (instance.pool.fault)
    throw new HttpError(503, 'workers-failed', 'A worker has failed, and the world is not running.');
  if (cluster?.isStalled) throw new HttpError(503, 'cluster-unreachable', 'The world waits for NATS, or for a node.');
  if (pace.reason === 'disk-full') throw new HttpError(503, 'disk-full', 'The disk is full or failing.');
}

/** What an operator watches: the probes, the metrics and the log of requests. */
export async function addMonitoring(app: FastifyInstance, served: ServedWorld, logger?: Logger): Promise<void> {
  const { registry, responses } = served.metrics;
  // The route's pattern and never the URL, where a careless client may have put its token.
  app.addHook('onResponse', (request, { statusCode: status, elapsedTime }, done) => {
    const route = request.routeOptions.url ?? 'none';
    responses.inc({ route, status });
    const entry = { method: request.method, route, status, ms: Math.round(elapsedTime), address: addressOf(request) };
    logger?.debug(entry, 'A request was answered.');
    done();
  });

  const fine = () => ({ ok: true, tick: served.instance.pool.world.tick });
  app.get('/healthz', described('Whether the server is up', { open: true }), async () => fine());
  app.get('/readyz', described('Whether the world can take orders; 503 if not', { open: true }), async () => {
    requireReady(served);
    return fine();
  });
  await app.register(async (scope) => {
    admit(scope, served, ['admin']);
    scope.get(
      '/api/admin/cluster',
      described('Nodes, relays and the borders of shards'),
      async () => served.clusterReport,
    );
  });
  await app.register(async (scope) => {
    admit(scope, served, ['admin', 'spectator']);
    scope.get('/metrics', described('Prometheus metrics. Not for players'), async (_request, reply) =>
      reply.type(registry.contentType).send(await registry.metrics()),
    );
  });
}
