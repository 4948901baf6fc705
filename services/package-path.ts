import { fileURLToPath } from 'node:url';

/** From the package's root, which is a different way up from the source, the built files and the bundle. */
export const packagePath = (path: string): string => fileURLToPath(new URL(path, import.meta.resolve('#package')));
