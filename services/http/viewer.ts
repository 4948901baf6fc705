import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import fastifyStatic from '@fastify/static';
import type { FastifyInstance } from 'fastify';
import { HttpError } from './http-error.ts';

/** Run from source or from dist, it is the built viewer that is served. */
const VIEWER = fileURLToPath(
  new URL(import.meta.url.endsWith('.ts') ? '../../dist/viewer' : '../../viewer', import.meta.url),
);

export async function addViewer(app: FastifyInstance): Promise<void> {
  if (existsSync(join(VIEWER, 'index.html'))) {
    // Without the wildcard there is a route for each built file, and no request's path reaches the file system.
    await app.register(fastifyStatic, { root: VIEWER, wildcard: false });
    return;
  }
  app.get('/', { schema: { hide: true } }, () => {
    throw new HttpError(404, 'no-viewer', 'The viewer has not been built. Run `npm run build`, then serve again.');
  });
}
