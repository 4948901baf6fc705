import type { FastifyInstance } from 'fastify';
import type { WorldPool } from '../../workers/pool/pool.ts';
import { startMaintenance } from '../host/maintenance.ts';
import type { ServingOptions } from '../host/options.ts';
import { ServedWorld } from '../host/served-world.ts';
import { openGateway } from '../relay/gateway.ts';
import { ConnectionRegistry } from '../sockets/connection-registry.ts';
import { type AppOptions, buildApp } from './app.ts';
import { listen } from './listen.ts';

export interface ServerOptions extends ServingOptions, AppOptions {
  port: number;
}

export interface Server {
  url: string;
  port: number;
  app: FastifyInstance;
  /** Outside lockstep, the world stands still until something ticks this. */
  served: ServedWorld;
  connections: ConnectionRegistry;
  /** Closes the world too. */
  close(): Promise<void>;
}

/** Puts a world on the network. Once it has started, the server owns the pool. */
export async function startServer(pool: WorldPool, options: ServerOptions): Promise<Server> {
  const served = new ServedWorld(pool, options);
  const connections = new ConnectionRegistry(served);
  await served.tokens.refresh();
  await served.attendance.load();
  const app: FastifyInstance = await buildApp(connections, options, () => options.publicUrl ?? url);
  const { url, port } = await listen(app, options);
  await options.persistence?.storage
    .call((store) => store.setFact('url', options.publicUrl ?? url))
    .catch((error: Error) => options.log(`The address for invitations could not be stored: ${error.message}`));
  const stopMaintenance = startMaintenance(served);
  const closeGateway = options.cluster && openGateway(options.cluster, app, connections);
  const close = async () => {
    await closeGateway?.();
    await app.close();
    await stopMaintenance();
    await served.close();
  };
  return { url, port, app, served, connections, close };
}
