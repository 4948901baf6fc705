import { isIP } from 'node:net';
import type { FastifyInstance } from 'fastify';
import { HttpError } from './http-error.ts';

export function isLoopback(hostname: string): boolean {
  const bare = hostname.replace(/^\[|\]$/g, '');
  return bare === 'localhost' || bare === '::1' || (isIP(bare) === 4 && bare.startsWith('127.'));
}

function parseUrl(text: string): URL | null {
  return URL.canParse(text) ? new URL(text) : null;
}

function policyFor(hosts: string[]): string {
  return [
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "font-src 'self'",
    "img-src 'self' blob: data:",
    "worker-src 'self' blob:",
    // Not every browser counts websockets as 'self'.
    `connect-src 'self' ${hosts.map((host) => `ws://${host} wss://${host}`).join(' ')}`,
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ].join('; ');
}

const PLAIN_HOST = /^[\w.:[\]-]+$/;

/** Off loopback, the server knows its own name only if it is told. A bare address cannot be rebound. */
function answersTo(hostname: string, listenHost: string, outside: URL | null): boolean {
  if (isLoopback(hostname) || hostname === outside?.hostname) return true;
  return !isLoopback(listenHost) && (outside === null || isIP(hostname.replace(/^\[|\]$/g, '')) !== 0);
}

/** Keeps other sites' pages out, both those that call directly and those that point a name of their own at loopback. */
export function addGuards(app: FastifyInstance, listenHost: string, publicUrl?: string): void {
  const outside = publicUrl === undefined ? null : new URL(publicUrl);
  app.addHook('onRequest', async (request, reply) => {
    // First, since a refusal may quote what it was sent.
    reply.headers({ 'x-content-type-options': 'nosniff', 'referrer-policy': 'no-referrer' });
    const { host = '', origin } = request.headers;
    const asked = PLAIN_HOST.test(host) ? parseUrl(`http://${host}`) : null;
    if (!asked || !answersTo(asked.hostname, listenHost, outside)) {
      throw new HttpError(
        403,
        'bad-host',
        'This server does not answer to that Host. Use the address that it printed.',
      );
    }
    if (origin !== undefined && origin !== outside?.origin && parseUrl(origin)?.host !== asked.host) {
      throw new HttpError(403, 'bad-origin', 'Pages from another origin may not use this server.');
    }
    const hosts = outside && outside.host !== asked.host ? [asked.host, outside.host] : [asked.host];
    reply.header('content-security-policy', policyFor(hosts));
  });
}
