import { closeSync, existsSync, fsyncSync, linkSync, openSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { InputError } from '../input-error.ts';
import { STOP_SIGNALS } from '../stop-signals.ts';
import { type ErrorDetails, explainingFailures } from './errors.ts';
import { createFile } from './ownership.ts';

/** A draft, or a file that SQLite keeps beside one. Format 1's drafts lack the "steppe-". */
const DRAFT = /^(.*)\.(steppe-)?draft-(\d+)(?:-journal|-wal|-shm)?$/;

/** The id of the process that wrote the file `name`, if that is any draft of Steppe's, or an older one for `target`. */
export function writerOfDraft(name: string, target: string): number | undefined {
  const [, draftFor, mark, pid] = DRAFT.exec(name) ?? [];
  return mark || draftFor === target ? Number(pid) : undefined;
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as ErrorDetails).code === 'EPERM';
  }
}

/** Removes this process's drafts beside `file`, and those of processes that were killed. */
function removeDrafts(file: string): void {
  try {
    for (const name of readdirSync(dirname(file))) {
      const pid = writerOfDraft(name, basename(file));
      if (pid !== undefined && (pid === process.pid || !isRunning(pid))) rmSync(join(dirname(file), name));
    }
  } catch {
    // A drop folder cannot be listed, and another user's draft may not be ours to remove.
    rmSync(draftOf(file), { force: true });
  }
}

const draftOf = (file: string) => `${file}.steppe-draft-${process.pid}`;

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

/** Gives a finished draft its name. The caller removes the draft. */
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

/** `write` fills an empty draft, which then becomes `file`. A crash leaves the whole file or none. */
export async function writeAtomically(file: string, mode: number, write: (draft: string) => unknown): Promise<void> {
  const onSignal = (signal: NodeJS.Signals) => {
    removeDrafts(file);
    process.off(signal, onSignal).kill(process.pid, signal);
  };
  for (const signal of STOP_SIGNALS) process.on(signal, onSignal);
  try {
    await explainingFailures(file, 'written', async () => {
      removeDrafts(file);
      createFile(draftOf(file), mode, dirname(file));
      try {
        await write(draftOf(file));
        // Copying blocks the thread. A signal that came meanwhile is handled within two turns of the event loop.
        await setImmediate().then(setImmediate);
        publishDraft(draftOf(file), file);
      } finally {
        removeDrafts(file);
      }
    });
  } finally {
    for (const signal of STOP_SIGNALS) process.off(signal, onSignal);
  }
}
