import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

/** Real elevation files and maps with known answers. Their licences keep them out of the project. */
export const OUTSIDE_DATA = resolve(
  process.env.STEPPE_TEST_DATA || fileURLToPath(new URL('../../../shared/data', import.meta.url)),
);

/** For `skipIf`. Says why when the answer is no, so that a skip is never silent. */
export function hasOutsideData(subfolder: string): boolean {
  const folder = join(OUTSIDE_DATA, subfolder);
  if (existsSync(folder)) return true;
  process.stderr.write(`Skipping the tests that read ${folder}: it is absent. Set STEPPE_TEST_DATA to run them.\n`);
  return false;
}
