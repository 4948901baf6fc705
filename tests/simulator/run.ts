import { parseArgs } from 'node:util';
import { Worker } from 'node:worker_threads';
import { Fault } from './checks/fault.ts';
import { drawWorld } from './draw/world.ts';
import { describeFailure } from './failure.ts';
import { runRulesAlone } from './rules-alone.ts';
import { Simulation } from './simulation.ts';
import { Tally } from './tally.ts';

const USAGE =
  "Give --seed N, --seeds A..B or --minutes M, and optionally --ticks N and --no-server. --scenario prints a seed's world.";
const PATIENCE_MS = 60_000;
const FLAG = { type: 'boolean' } as const;
const TEXT = { type: 'string' } as const;

function readOptions() {
  const { values } = parseArgs({
    options: {
      seed: TEXT,
      seeds: TEXT,
      minutes: TEXT,
      ticks: { ...TEXT, default: '450' },
      scenario: FLAG,
      'no-server': FLAG,
    },
  });
  const { seed, seeds, minutes } = values;
  // A timed run goes on from `--seed`, or else tries seeds that no run has.
  const first = seed ?? seeds?.split('..')[0] ?? (minutes && Date.now() % 1e9);
  const last = seeds ? seeds.split('..')[1] : minutes ? Number.MAX_SAFE_INTEGER : seed;
  const options = { first: Number(first), last: Number(last), ticks: Number(values.ticks) };
  const isSound = Object.values(options).every(Number.isSafeInteger) && options.first <= options.last;
  if (!isSound || !(Number(minutes ?? 1) > 0)) throw new Error('These options name no run.');
  return {
    ...options,
    end: Date.now() + Number(minutes ?? Infinity) * 60_000,
    printsScenario: values.scenario,
    hasServer: !values['no-server'],
  };
}

async function runSeeds({ first, last, ticks, end, hasServer }) {
  const simulate = hasServer ? Simulation.run : runRulesAlone;
  const tally = new Tally();
  const workerData = { patienceMs: PATIENCE_MS };
  const hangWatch = new Worker(new URL('./hang-watch.mjs', import.meta.url), { workerData, execArgv: [] });
  for (let seed = first; seed <= last && Date.now() < end; seed++) {
    tally.add('run', 'seeds');
    const reportAlive = ({ reference }) => {
      const hang = Object.assign(new Fault('hang', 'the next tick does not end'), { tick: reference.world.tick });
      hangWatch.postMessage(describeFailure({ seed, ticks, hasServer }, hang));
    };
    try {
      console.log(`Seed ${seed} ends at ${await simulate(seed, ticks, tally, reportAlive)}.`);
    } catch (error) {
      tally.add('run', 'failures');
      console.log(describeFailure({ seed, ticks, hasServer }, error));
      process.exitCode = 1;
    }
  }
  await hangWatch.terminate();
  console.log(`\n${tally}`);
}

let options;
try {
  options = readOptions();
} catch (error) {
  console.error(`${error.message} ${USAGE}`);
  process.exit(2);
}
if (options.printsScenario) console.log(JSON.stringify((await drawWorld(options.first)).scenario));
else await runSeeds(options);
