import { Fault } from './checks/fault.ts';

export function describeFailure({ seed, ticks, hasServer }, error) {
  const cause = error instanceof Fault ? error.message : error.stack;
  const command = `npx tsx tests/simulator/run.ts --seed ${seed} --ticks ${ticks}${hasServer ? '' : ' --no-server'}`;
  return `Seed ${seed} FAILED at tick ${error.tick ?? 0}. ${cause}\n  Repeat it with: ${command}`;
}
