import type { FastifyError, FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { InputError } from '../input-error.ts';
import { Refusal } from '../stream/refusal.ts';
import { HttpError } from './http-error.ts';
import { BODY_BYTES } from './limits.ts';

/** The router's own words would quote the path. */
export function answerBadPath(_error: FastifyError, _request: FastifyRequest, reply: FastifyReply): void {
  reply.code(400).send({ code: 'bad-path', message: 'The path is too long, or is not valid percent-encoding.' });
}

/** Every failure is answered as `{code, message}`. */
export function answerFailures(app: FastifyInstance, log: (line: string) => void): void {
  app.setErrorHandler((error: FastifyError, _request, reply) => {
    if (error instanceof InputError) return reply.code(400).send({ code: 'bad-request', message: error.message });
    if (error instanceof Refusal) return reply.code(409).send({ code: error.code, message: error.message });
    const { statusCode = 500, code, message } = error;
    if (statusCode === 413)
      return reply.code(413).send({ code: 'body-too-large', message: `A body may have ${BODY_BYTES / 1024} KiB.` });
    if (statusCode < 500 || error instanceof HttpError) return reply.code(statusCode).send({ code, message });
    log(`A request failed: ${error.stack}`);
    return reply.code(500).send({ code: 'internal-error', message: 'The server failed. Its log says why.' });
  });
  app.setNotFoundHandler((request, reply) =>
    reply.code(404).send({ code: 'not-found', message: `Nothing answers ${request.method} at that path.` }),
  );
}
