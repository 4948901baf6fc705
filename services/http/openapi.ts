import fastifySwagger from '@fastify/swagger';
import type { FastifyInstance, FastifyRequest, RouteShorthandOptions } from 'fastify';
import type { Static, TSchema } from 'typebox';
import { PROTOCOL } from '../../proto/messages.ts';
import { checkShape } from '../scenario/input/check-shape.ts';
import { Place, type Source } from '../scenario/input/source.ts';
import { NOT_JSON } from './http-error.ts';

export const BODY = new Place('body');

const FAILURE = {
  description: 'A failure',
  type: 'object',
  properties: { code: { type: 'string' }, message: { type: 'string' } },
};

interface Details {
  /** It needs no token. */
  open?: boolean;
  /** What each parameter is for. */
  query?: Record<string, string>;
  body?: TSchema;
}

/** A route's entry in the OpenAPI document. */
export function described(summary: string, { open, query, body }: Details = {}): RouteShorthandOptions {
  const parameters = Object.entries(query ?? {}).map(([name, description]) => [name, { type: 'string', description }]);
  return {
    schema: {
      summary,
      security: open ? [] : [{ token: [] }],
      ...(query && { querystring: { type: 'object', properties: Object.fromEntries(parameters) } }),
      ...(body && { body }),
      response: { 200: { description: summary }, '4xx': FAILURE },
    },
  };
}

/** The body, unchecked. */
export function sourceOf(request: FastifyRequest): Source {
  // Fastify reads plain text, which is what `fetch` calls a body unless it is told.
  if (request.headers['content-type']?.startsWith('text/plain') && request.body !== undefined) throw NOT_JSON;
  return { value: request.body ?? {}, place: BODY };
}

export function bodyOf<Schema extends TSchema>(request: FastifyRequest, schema: Schema): Static<Schema> {
  return checkShape(schema, sourceOf(request));
}

export async function addOpenApi(app: FastifyInstance): Promise<void> {
  // Fastify's own validation coerces values and drops unknown fields. Routes check their input, and name the fix.
  app.setValidatorCompiler(() => () => true);
  app.setSerializerCompiler(() => (value) => JSON.stringify(value));
  await app.register(fastifySwagger, {
    openapi: {
      openapi: '3.1.0',
      info: { title: 'Steppe', version: String(PROTOCOL), description: 'docs/protocol.md describes the answers.' },
      components: { securitySchemes: { token: { type: 'http', scheme: 'bearer' } } },
    },
  });
  app.get('/api/openapi.json', described('This document', { open: true }), async () => app.swagger());
}
