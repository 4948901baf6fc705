import { InputError } from './input-error.ts';

const CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file',
  ENOTDIR: 'there is no such file',
  EACCES: 'permission is denied',
  EPERM: 'permission is denied',
  EISDIR: 'it is a folder',
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EFBIG: 'the limit on the size of a file has been reached',
  EROFS: 'the file system is read-only',
  EIO: 'the disk gave an I/O error',
  EMFILE: 'too many files are open',
  ENFILE: 'too many files are open',
  ENOLCK: 'the file system gives no locks',
};

/** Why the system refused a file, in words that can follow a colon. */
export function causeOf(error: unknown): string {
  const { code, message } = error as NodeJS.ErrnoException;
  return CAUSES[code ?? ''] ?? message;
}

/** `what` is the file as the user gave it, with its flag if it had one. */
export function cannotWrite(what: string, error: unknown): InputError {
  const cause = (error as NodeJS.ErrnoException).code === 'ENOENT' ? 'its folder does not exist' : causeOf(error);
  return new InputError(`${what}: cannot be written: ${cause}.`);
}
