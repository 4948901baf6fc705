import { isIP } from 'node:net';
import type { FastifyInstance } from 'fastify';

/** Answered as `{code, message}` with its status. */
export class HttpError extends Error {
  readonly statusCode: number;
  readonly code: string;

  constructor(statusCode: number, code: string, message: string) {
    super(message);
    this.statusCode = statusCode;
    this.code = code;
  }
}

export function isLoopback(hostname: string): boolean {
  const bare = hostname.replace(/^\[|\]$/g, '');
  return bare === 'localhost' || bare === '::1' || (isIP(bare) === 4 && bare.startsWith('127.'));
}

function parseUrl(text: string): URL | null {
  return URL.canParse(text) ? new URL(text) : null;
}

function policyFor(host: string): string {
  return [
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "font-src 'self'",
    "img-src 'self' blob: data:",
    "worker-src 'self' blob:",
    // Not every browser counts websockets as 'self'.
    `connect-src 'self' ws://${host} wss://${host}`,
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ].join('; ');
}

const PLAIN_HOST = /^[\w.:[\]-]+$/;

/** Keeps other sites' pages out, both those that call directly and those that point a name of their own at loopback. */
export function addGuards(app: FastifyInstance, listenHost: string): void {
  app.addHook('onRequest', async (request, reply) => {
    const { host = '', origin } = request.headers;
    const asked = PLAIN_HOST.test(host) ? parseUrl(`http://${host}`) : null;
    if (!asked || (isLoopback(listenHost) && !isLoopback(asked.hostname))) {
      throw new HttpError(
        403,
        'bad-host',
        'This server does not answer to that Host. Use the address that it printed.',
      );
    }
    if (origin !== undefined && parseUrl(origin)?.host !== asked.host) {
      throw new HttpError(403, 'bad-origin', 'Pages from another origin may not use this server.');
    }
    reply.headers({
      'content-security-policy': policyFor(asked.host),
      'x-content-type-options': 'nosniff',
      'referrer-policy': 'no-referrer',
    });
  });
}
