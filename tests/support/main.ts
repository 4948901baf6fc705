import { packagePath } from '../../services/package-path.ts';

/** The built `steppe` command. */
export const MAIN = packagePath('dist/bundle/steppe.js');

/** For it to run in. It uses no TLS, and Node reads extra certificates at every start. */
export const ENVIRONMENT = { ...process.env, NODE_EXTRA_CA_CERTS: undefined };
