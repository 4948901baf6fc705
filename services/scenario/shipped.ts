import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { packagePath } from '../package-path.ts';

const CONTENT = packagePath('content');

/** The paths of the shipped files of a kind, by name, in order of name. */
export function shippedFiles(kind: 'species' | 'scenarios'): Map<string, string> {
  const files = readdirSync(join(CONTENT, kind)).filter((file) => file.endsWith('.yaml'));
  return new Map(files.sort().map((file) => [file.slice(0, -'.yaml'.length), join(CONTENT, kind, file)]));
}
