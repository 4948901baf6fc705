import { closeSync, existsSync, fsyncSync, linkSync, openSync, renameSync } from 'node:fs';
import { dirname } from 'node:path';
import { InputError } from '../input-error.ts';

function flush(path: string, mode: 'r' | 'r+'): void {
  const descriptor = openSync(path, mode);
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

export function refuseToOverwrite(file: string): void {
  if (existsSync(file)) throw new InputError(`${file}: already exists. Give another name, or remove it yourself.`);
}

/** Gives a finished draft its name, so that a crash leaves the whole file or none. The caller removes the draft. */
export function publishDraft(draft: string, file: string): void {
  flush(draft, 'r+');
  try {
    // Unlike a rename, a link fails if the name has been taken meanwhile.
    linkSync(draft, file);
  } catch {
    refuseToOverwrite(file);
    // FAT, exFAT and some network shares have no links.
    renameSync(draft, file);
  }
  try {
    flush(dirname(file), 'r');
  } catch {
    // Windows, and some file systems elsewhere, cannot flush a folder.
  }
}
