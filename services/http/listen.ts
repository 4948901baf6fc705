import { type AddressInfo, isIPv6 } from 'node:net';
import type { FastifyInstance } from 'fastify';
import { InputError } from '../input-error.ts';

interface Listening {
  host: string;
  port: number;
}

function explainListenFailure(error: unknown, { host, port }: Listening): unknown {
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

/** Closes the app if it cannot. */
export async function listen(app: FastifyInstance, options: Listening): Promise<{ url: string; port: number }> {
  try {
    await app.listen({ host: options.host, port: options.port });
  } catch (error) {
    await app.close();
    throw explainListenFailure(error, options);
  }
  const { port } = app.server.address() as AddressInfo;
  return { url: urlOf(options.host, port), port };
}
