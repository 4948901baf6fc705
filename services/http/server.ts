import { type AddressInfo, isIPv6 } from 'node:net';
import type { FastifyInstance } from 'fastify';
import type { WorldPool } from '../../workers/pool.ts';
import { checkerOf } from '../host/admin-token.ts';
import { Host } from '../host/host.ts';
import { InputError } from '../input-error.ts';
import { Broadcast } from '../stream/broadcast.ts';
import { buildApp } from './app.ts';

export interface ServerOptions {
  host: string;
  port: number;
  token: string;
  sendRate: number;
  log(line: string): void;
}

export interface Server {
  url: string;
  port: number;
  app: FastifyInstance;
  /** The world stands still until something steps this. */
  host: Host;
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

/** Puts a world on the network. The caller keeps the pool, and closes it after the app. */
export async function startServer(pool: WorldPool, options: ServerOptions): Promise<Server> {
  const broadcast = new Broadcast(pool, options.sendRate);
  const host = new Host(pool, broadcast);
  const isAdmin = checkerOf(options.token);
  const app = await buildApp({ pool, host, broadcast, isAdmin, log: options.log }, options.host);
  try {
    await app.listen({ host: options.host, port: options.port });
  } catch (error) {
    await app.close();
    throw explainListenFailure(error, options);
  }
  const { port } = app.server.address() as AddressInfo;
  return { url: urlOf(options.host, port), port, app, host };
}
