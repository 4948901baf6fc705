import type { FastifyError, FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { ClientError } from '../client-error.ts';
import { InputError } from '../input-error.ts';
import { HttpError, NOT_JSON } from './http-error.ts';
import { BODY_BYTES } from './limits.ts';

/** In place of Fastify's own errors, by their codes. */
const BODY_ERRORS: Record<string, HttpError> = {
  FST_ERR_CTP_INVALID_MEDIA_TYPE: NOT_JSON,
  FST_ERR_CTP_BODY_TOO_LARGE: new HttpError(413, 'body-too-large', `A body may have ${BODY_BYTES / 1024} KiB.`),
  FST_ERR_CTP_EMPTY_JSON_BODY: new HttpError(400, 'bad-json', 'The body is empty. Send {}, or leave out Content-Type.'),
  FST_ERR_CTP_INVALID_JSON_BODY: new HttpError(400, 'bad-json', 'The body is not valid JSON.'),
  FST_ERR_CTP_INVALID_CONTENT_LENGTH: new HttpError(
    400,
    'bad-json',
    'The body is not UTF-8, or not of the length in Content-Length.',
  ),
};

/** The router's own words would quote the path. */
export function answerBadPath(_error: FastifyError, _request: FastifyRequest, reply: FastifyReply): void {
  reply.code(400).send({ code: 'bad-path', message: 'The path is too long, or is not valid percent-encoding.' });
}

/** Every failure is answered as `{code, message}`. */
export function answerFailures(app: FastifyInstance, log: (line: string) => void): void {
  app.setErrorHandler((error: FastifyError, _request, reply) => {
    if (error instanceof InputError) return reply.code(400).send({ code: 'bad-request', message: error.message });
    if (error instanceof ClientError) return reply.code(409).send({ code: error.code, message: error.message });
    const {
      statusCode = 500,
      code,
      message,
    } = Object.hasOwn(BODY_ERRORS, error.code) ? BODY_ERRORS[error.code] : error;
    if (statusCode < 500 || error instanceof HttpError) return reply.code(statusCode).send({ code, message });
    log(`A request failed: ${error.stack}`);
    return reply.code(500).send({ code: 'internal-error', message: 'The server failed. Its log says why.' });
  });
  app.setNotFoundHandler((request, reply) =>
    reply.code(404).send({ code: 'not-found', message: `Nothing answers ${request.method} at that path.` }),
  );
}
