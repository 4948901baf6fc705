import Fastify, { type FastifyInstance } from 'fastify';
import { connectionLimitsOf } from '../access/limits.ts';
import type { ServedWorld } from '../host/served-world.ts';
import type { ConnectionRegistry } from '../sockets/connection-registry.ts';
import { admit, scheduleQueries } from './access.ts';
import { answerBadPath, answerFailures } from './failures.ts';
import { addGuards } from './guards.ts';
import { DEFAULT_REQUEST_RATE, limitRequestRate, SERVER_LIMITS } from './limits.ts';
import type { Logger } from './logger.ts';
import { addOpenApi } from './openapi.ts';
import { adminBands } from './routes/admin-bands.ts';
import { adminSpecies } from './routes/admin-species.ts';
import { adminWorld } from './routes/admin-world.ts';
import { api } from './routes/api.ts';
import { adminBrains } from './routes/brains.ts';
import { chronicleApi } from './routes/chronicle.ts';
import { ecologyApi } from './routes/ecology.ts';
import { editRoutes } from './routes/edits.ts';
import { joinApi } from './routes/join.ts';
import { addMonitoring } from './routes/monitoring.ts';
import { addSocketRoute, allowSockets } from './routes/sockets.ts';
import { addViewer } from './routes/viewer.ts';

export interface AppOptions {
  /** The address that it listens on. */
  host: string;
  /** Where others reach it, with no slash at the end. */
  publicUrl?: string;
  /** The addresses and networks whose X-Forwarded-For is believed. */
  trustProxy?: string[];
  /** A second, from one address. */
  maxRequestRate?: number;
  /** For requests and connections, at `debug`. Fastify is not given it, since its own entries quote URLs. */
  logger?: Logger;
}

/** Sockets for HTTP, beyond one for each websocket's viewer. */
const SPARE_SOCKETS = 1000;

async function addApi(scope: FastifyInstance, served: ServedWorld, linkBase: () => string): Promise<void> {
  scheduleQueries(scope, served);
  await scope.register((open) => api(open, served));
  await scope.register((ecology) => ecologyApi(ecology, served));
  await scope.register((chronicle) => chronicleApi(chronicle, served));
  await scope.register((join) => joinApi(join, served, linkBase));
  await scope.register(
    async (admin) => {
      admit(admin, served, ['admin']);
      adminBands(admin, served, linkBase);
      adminWorld(admin, served);

      adminSpecies(admin, served);
    },
    { prefix: '/admin' },
  );
  await scope.register(
    async (game) => {
      admit(game, served, ['admin', 'game']);
      editRoutes(game, served);
      await game.register((brains) => adminBrains(brains, served));
    },
    { prefix: '/admin' },
  );
}

/** `linkBase` is what links begin with, which is known only once the server listens. */
export async function buildApp(connections: ConnectionRegistry, options: AppOptions, linkBase: () => string) {
  const { served } = connections;
  const { host, publicUrl, trustProxy, maxRequestRate = DEFAULT_REQUEST_RATE, logger } = options;
  const app: FastifyInstance = Fastify({
    ...SERVER_LIMITS,
    forceCloseConnections: true,
    trustProxy,
    frameworkErrors: answerBadPath,
  });
  app.server.maxConnections = 2 * connectionLimitsOf(served.options).maxConnections + SPARE_SOCKETS;
  await allowSockets(app);
  await limitRequestRate(app, maxRequestRate);
  addGuards(app, host, publicUrl);
  answerFailures(app, served.options.log);
  await addOpenApi(app);
  await addMonitoring(app, served, logger);
  addSocketRoute(app, connections, logger);
  await app.register((scope) => addApi(scope, served, linkBase), { prefix: '/api' });
  await addViewer(app);
  return app;
}
