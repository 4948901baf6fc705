import { closeSync, fchownSync, lchownSync, mkdirSync, openSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';

// What root makes in another user's folder is given to that user, who could otherwise not serve the world.
const isRoot = () => process.geteuid?.() === 0;

/** Makes an empty file, owned like `model`. Throws EEXIST if the name is taken. */
export function createFile(file: string, mode: number, model: string): void {
  const descriptor = openSync(file, 'wx', mode);
  try {
    const { uid, gid } = statSync(model);
    if (isRoot() && uid !== 0) fchownSync(descriptor, uid, gid);
  } finally {
    closeSync(descriptor);
  }
}

/** Makes a private folder and any missing parents, each owned like the folder that it is in. */
export function createFolder(path: string): void {
  const folder = resolve(path);
  if (statSync(folder, { throwIfNoEntry: false })) return;
  createFolder(dirname(folder));
  // Not `recursive`, with which Node reports a read-only file system as a missing file.
  mkdirSync(folder, { mode: 0o700 });
  const { uid, gid } = statSync(dirname(folder));
  if (isRoot() && uid !== 0) lchownSync(folder, uid, gid);
}
