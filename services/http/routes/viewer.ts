import { existsSync } from 'node:fs';
import { join } from 'node:path';
import fastifyStatic from '@fastify/static';
import type { FastifyInstance } from 'fastify';
import { packagePath } from '../../package-path.ts';
import { HttpError } from '../http-error.ts';

const VIEWER = packagePath('dist/viewer');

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
