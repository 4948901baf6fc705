import { InputError } from './input-error.ts';

const CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file',
  ENOTDIR: 'there is no such file',
  EACCES: 'permission is denied',
  EISDIR: 'it is a folder',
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
