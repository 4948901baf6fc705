import { Socket } from 'node:net';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { HttpError } from './http-error.ts';
import { addressOf } from './limits.ts';

export const UNREAD_BYTES = { perAddress: 64 * 1024 * 1024, inAll: 256 * 1024 * 1024 };
/** The system takes a smaller answer at once. */
const LARGE_BYTES = 64 * 1024;
const READ_WITHIN_MS = 30_000;

/** Large answers that their clients have yet to take. A short request can ask for megabytes, and never read them. */
export class UnreadResponses {
  private readonly byAddress = new Map<string, number>();
  private inAll = 0;

  constructor(scope: FastifyInstance) {
    scope.addHook('onSend', (request, reply, payload, done) => {
      const { socket } = request;
      const bytes = typeof payload === 'string' || payload instanceof Uint8Array ? payload.length : 0;
      // A request from a relay has no real socket, and is counted there.
      if (bytes > LARGE_BYTES && socket instanceof Socket && !socket.destroyed) {
        const address = addressOf(request);
        const release = () => {
          socket.off('close', release);
          reply.raw.off('finish', release);
          this.count(address, -bytes);
        };
        this.count(address, bytes);
        // An answer that waits behind another on its socket is never told of the close.
        socket.setMaxListeners(0).once('close', release).setTimeout(READ_WITHIN_MS);
        reply.raw.once('finish', release);
      }
      done(null, payload);
    });
  }

  requireRoom(request: FastifyRequest): void {
    if ((this.byAddress.get(addressOf(request)) ?? 0) > UNREAD_BYTES.perAddress)
      throw new HttpError(429, 'unread-answers', 'Read the answers that you have asked for before asking for more.');
    if (this.inAll > UNREAD_BYTES.inAll)
      throw new HttpError(503, 'busy', 'The server is holding too many unread answers. Try again shortly.');
  }

  private count(address: string, bytes: number): void {
    const total = (this.byAddress.get(address) ?? 0) + bytes;
    if (total > 0) this.byAddress.set(address, total);
    else this.byAddress.delete(address);
    this.inAll += bytes;
  }
}
