import { packagePath } from '../../services/package-path.ts';

/** The built `steppe` command. */
export const MAIN = packagePath('dist/bundle/steppe.js');
