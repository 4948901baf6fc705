import { statSync } from 'node:fs';
import { getSystemErrorName } from 'node:util';
import { causeOf } from '../file-errors.ts';
import { InputError } from '../input-error.ts';

/** The disk failed in a way that may pass. The exit status is 1, so a supervisor tries again. */
export class DiskError extends Error {
  override readonly name = 'DiskError';
}

const PERMISSION_CODES = ['EACCES', 'EPERM'];
const DISK_CODES = ['ENOSPC', 'EDQUOT', 'EFBIG', 'EROFS', 'EIO', 'EMFILE', 'ENFILE', 'ENOLCK'];
/** SQLite's primary result codes for a failure outside the database: PERM, BUSY, READONLY, IOERR, FULL, CANTOPEN, PROTOCOL. */
const SQLITE_SYSTEM_CODES = [3, 5, 8, 10, 13, 14, 15];
const SQLITE_FULL = 13;

/** What Node and SQLite add to an error. */
export interface ErrorDetails {
  code?: string;
  path?: string;
  errcode?: number;
  systemErrno?: number;
}

function systemCodeOf({ code = '', errcode, systemErrno }: ErrorDetails): string {
  if (errcode === SQLITE_FULL) return 'ENOSPC';
  return systemErrno ? getSystemErrorName(-systemErrno) : code;
}

function ownerHint(path: string): string {
  try {
    const { uid } = statSync(path);
    return uid === process.geteuid?.() ? '' : ` It belongs to user ${uid}: run this as that user, or chown it.`;
  } catch {
    return '';
  }
}

/** Names the cause of an error that the system gave for `path`. Any other error is returned as it is. */
export function explainFailure(path: string, action: 'read' | 'written', error: unknown): unknown {
  const details: ErrorDetails = error ?? {};
  const code = systemCodeOf(details);
  const sentence = (cause: string) => `${path}: cannot be ${action}: ${cause}.`;
  if (PERMISSION_CODES.includes(code)) return new InputError(sentence(causeOf({ code })) + ownerHint(path));
  if (DISK_CODES.includes(code)) return new DiskError(sentence(causeOf({ code })));
  if (SQLITE_SYSTEM_CODES.includes((details.errcode ?? 0) & 0xff))
    return new DiskError(sentence((error as Error).message));
  return error;
}

export async function explainingFailures<Result>(
  path: string,
  action: 'read' | 'written',
  work: () => Result | Promise<Result>,
): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    throw explainFailure(path, action, error);
  }
}
