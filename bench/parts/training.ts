import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { packagePath } from '../../services/package-path.ts';
import type { Plan } from '../plan.ts';
import { STEPPE } from '../processes.ts';

/** In steps a second. */
type Rates = Record<'warmUp' | 'random' | 'idle', number>;

/** What clients/python/examples/benchmark.py prints. */
export interface TrainingFigures {
  isOneCore: boolean;
  worlds: number;
  members: number;
  startSeconds: number;
  single: Rates;
  vector: Rates;
  resetMs: number;
  saveMs: number;
  restoreMs: number;
  savedBytes: number;
  firstWorldMb: number;
  furtherWorldMb: number;
}

/** The training environments, from the Python in PYTHON or else `python3`. */
export async function measureTraining(plan: Plan): Promise<{ figures?: TrainingFigures; notRun?: string }> {
  const python = process.env.PYTHON || 'python3';
  const env = { ...process.env, STEPPE_BIN: fileURLToPath(STEPPE), PYTHONPATH: packagePath('clients/python') };
  const run = (...args: (string | number)[]) => promisify(execFile)(python, args.map(String), { env });
  try {
    await run('-c', 'import steppe.envs');
  } catch (error) {
    const { code, stderr = '' } = error as { code?: string; stderr?: string };
    const cause = code === 'ENOENT' ? 'was not found' : `says "${stderr.trim().split('\n').at(-1)}"`;
    return {
      notRun: `Not run: it needs Python 3.11 with numpy and gymnasium, and ${python} ${cause}. PYTHON names another.`,
    };
  }
  const script = packagePath('clients/python/examples/benchmark.py');
  return {
    figures: JSON.parse((await run(script, '--steps', plan.trainingSteps, '--worlds', plan.trainingWorlds)).stdout),
  };
}
