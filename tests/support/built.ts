import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { ENVIRONMENT, MAIN } from './main.ts';

export function steppe(...words): Promise<{ status: number; stdout: string; stderr: string }> {
  return new Promise((resolve) => {
    execFile(
      process.execPath,
      [MAIN, ...words.map(String)],
      { env: ENVIRONMENT, maxBuffer: 1 << 28 },
      (error, stdout, stderr) => resolve({ status: error ? Number(error.code) : 0, stdout, stderr }),
    );
  });
}

/** A folder for one test. The result writes a file there, or with no content only names one. */
export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), 'steppe-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return (name, content?) => {
    if (content !== undefined) writeFileSync(join(folder, name), content);
    return join(folder, name);
  };
}
