import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { fileURLToPath } from 'node:url';

export const STEPPE = new URL('../bundle/steppe.js', import.meta.url);

/** Starts a script that prints one line of JSON. What it logs is shown only if it ends without one. */
export function start<Answer>(script: URL, args: (string | number)[], env: Record<string, string> = {}) {
  const child: ChildProcess = spawn(process.execPath, [fileURLToPath(script), ...args.map(String)], {
    env: { ...process.env, ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  let log = '';
  child.stderr?.on('data', (text) => {
    log = (log + text).slice(-4000);
  });
  const ended = once(child, 'close');
  const answer = new Promise<Answer>((resolve, reject) => {
    createInterface(child.stdout as Readable).once('line', (line) => resolve(JSON.parse(line)));
    ended.then(([status, signal]) => reject(new Error(`${args[0]} ended with ${signal ?? status}:\n${log}`)), reject);
  });
  return { child, answer, ended };
}

export async function answerOf<Answer>(...command: Parameters<typeof start>): Promise<Answer> {
  const { answer, ended } = start<Answer>(...command);
  const [result] = await Promise.all([answer, ended]);
  return result;
}
