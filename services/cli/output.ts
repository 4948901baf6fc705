import { closeSync, existsSync, openSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { cannotWrite } from '../file-errors.ts';
import { InputError } from '../input-error.ts';

/** Standard output holds the result and nothing else. */
export function printResult(json: boolean | undefined, value: unknown, text: () => string): void {
  console.log(json ? JSON.stringify(value) : text());
}

/** One line on a terminal that rewrites itself. Elsewhere, a line now and then for work that takes long. */
export class Progress {
  private shownAt = performance.now();
  private readonly interval = process.stderr.isTTY ? 100 : 5000;

  show(text: string): void {
    if (performance.now() - this.shownAt < this.interval) return;
    this.shownAt = performance.now();
    process.stderr.write(process.stderr.isTTY ? `\r\x1b[K${text}` : `${text}\n`);
  }

  clear(): void {
    if (process.stderr.isTTY) process.stderr.write('\r\x1b[K');
  }
}

function openOutput(path: string, flag: string, mode: 'w' | 'a'): number {
  try {
    return openSync(path, mode);
  } catch (error) {
    throw cannotWrite(`${flag} ${path}`, error);
  }
}

/** `words` names them all, for the message. */
export function requireDifferentFiles(words: string, paths: (string | undefined)[]): void {
  const given = paths.flatMap((path) => (path === undefined ? [] : resolve(path)));
  if (new Set(given).size < given.length) throw new InputError(`${words} must be different files.`);
}

/** It leaves things as they were. */
export function requireWritable(path: string, flag: string): void {
  const wasThere = existsSync(path);
  // Closing a named pipe would tell its reader that all is done.
  if (wasThere && statSync(path).isFIFO()) return;
  closeSync(openOutput(path, flag, 'a'));
  if (!wasThere) rmSync(path);
}

export class JsonLinesFile {
  private readonly descriptor: number;

  constructor(path: string, flag: string) {
    this.descriptor = openOutput(path, flag, 'w');
  }

  write(values: readonly unknown[]): void {
    if (values.length > 0)
      writeFileSync(this.descriptor, `${values.map((value) => JSON.stringify(value)).join('\n')}\n`);
  }

  close(): void {
    closeSync(this.descriptor);
  }
}

/** Right-aligned columns under a heading row. */
export function tableOf(rows: (string | number)[][]): string {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => String(row[column]).length)));
  return rows.map((row) => row.map((cell, column) => String(cell).padStart(widths[column])).join('  ')).join('\n');
}
