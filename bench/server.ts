import { randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ask, type Target, targetOf } from '../services/tools/load/target.ts';
import { squaresFor } from '../services/tools/timing/benchmark.ts';
import { TICKS_PER_SECOND } from '../workers/sim/index.ts';
import { mostWorkers, type Plan } from './plan.ts';
import { STEPPE, start } from './processes.ts';

export interface Served {
  admin: Target;
  pid: number;
  url: string;
  /** Gives a child process the admin's token. */
  env: Record<string, string>;
}

/** The arguments for a generated world of the plan's size. */
export function wildlifeOf({ servedSize }: Plan): (string | number)[] {
  return ['--wildlife', servedSize, '--squares', squaresFor(servedSize).join('x')];
}

export async function withScratch<Result>(use: (folder: string) => Promise<Result>): Promise<Result> {
  const folder = mkdtempSync(join(tmpdir(), 'steppe-bench-'));
  return use(folder).finally(() => rmSync(folder, { recursive: true }));
}

/** Runs `steppe serve` on loopback, and steps it through the warm-up. */
export async function withServer<Result>(
  plan: Plan,
  args: (string | number)[],
  use: (served: Served) => Promise<Result>,
): Promise<Result> {
  const env = { STEPPE_ADMIN_TOKEN: randomUUID(), STEPPE_TOKEN: '' };
  const serving = ['--workers', mostWorkers(plan), '--host', '127.0.0.1', '--port', 0, '--json'];
  const server = start<{ url: string }>(STEPPE, ['serve', ...args, ...serving], env);
  try {
    const { url } = await server.answer;
    const admin = targetOf(url, env.STEPPE_ADMIN_TOKEN);
    await ask(admin, '/api/admin/pause', 'POST');
    for (let done = 0; done < plan.warmup; done += TICKS_PER_SECOND)
      await ask(admin, '/api/admin/step', 'POST', { ticks: TICKS_PER_SECOND });
    await ask(admin, '/api/admin/resume', 'POST');
    return await use({ admin, url, env, pid: server.child.pid ?? 0 });
  } finally {
    server.child.kill();
    await server.ended;
  }
}
