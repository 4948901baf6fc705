import { type AddressInfo, isIPv6 } from 'node:net';
import type { FastifyInstance } from 'fastify';
import type { WorldPool } from '../../workers/pool/pool.ts';
import { startMaintenance } from '../host/maintenance.ts';
import type { ServingOptions } from '../host/options.ts';
import { ServedWorld } from '../host/served-world.ts';
import { InputError } from '../input-error.ts';
import { ConnectionRegistry } from '../sockets/connection-registry.ts';
import { type AppOptions, buildApp } from './app.ts';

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

function explainListenFailure(error: unknown, { host, port }: ServerOptions): unknown {
  switch ((error as NodeJS.ErrnoException).code) {
    case 'EADDRINUSE':
      return new InputError(
        `Port ${port} is already in use on ${host}. Pick another with --port, or --port 0 for any.`,
      );
    case 'EACCES':
      return new InputError(`This user may not listen on port ${port}. Pick one above 1023 with --port.`);
    case 'EADDRNOTAVAIL':
    case 'EAFNOSUPPORT':
    case 'ENOTFOUND':
    case 'EAI_AGAIN':
      return new InputError(`--host ${host} is not an address of this machine. Try 127.0.0.1, or 0.0.0.0 for all.`);
    default:
      return error;
  }
}

function urlOf(host: string, port: number): string {
  // An address that stands for all of them is not one that a browser can open.
  const reachable = host === '0.0.0.0' || host === '::' ? 'localhost' : host;
  return `http://${isIPv6(reachable) ? `[${reachable}]` : reachable}:${port}`;
}

/** Puts a world on the network. Once it has started, the server owns the pool. */
export async function startServer(pool: WorldPool, options: ServerOptions): Promise<Server> {
  const served = new ServedWorld(pool, options);
  const connections = new ConnectionRegistry(served);
  await served.tokens.refresh();
  await served.attendance.load();
  const ownUrl = () => urlOf(options.host, (app.server.address() as AddressInfo).port);
  const app: FastifyInstance = await buildApp(connections, options, () => options.publicUrl ?? ownUrl());
  try {
    await app.listen({ host: options.host, port: options.port });
  } catch (error) {
    await app.close();
    throw explainListenFailure(error, options);
  }
  const { port } = app.server.address() as AddressInfo;
  await options.persistence?.storage
    .call((store) => store.setFact('url', options.publicUrl ?? ownUrl()))
    .catch((error: Error) => options.log(`The address for invitations could not be stored: ${error.message}`));
  const stopMaintenance = startMaintenance(served);
  const close = async () => {
    await app.close();
    await stopMaintenance();
    await served.close();
  };
  return { url: ownUrl(), port, app, served, connections, close };
}
