import { type Command, InvalidArgumentError } from 'commander';
import { secondsOf } from '../../scenario/quantities.ts';
import { type LoadPlan, type LoadReport, runLoad } from '../../tools/load/load.ts';
import { targetOf } from '../../tools/load/target.ts';
import { integerOption } from '../options.ts';
import { Progress, printResult } from '../output.ts';

const MAX_VIEWERS = 10_000;
const MAX_OTHERS = 200;
const MAX_IN_VIEW = 30_000;
const MAX_SECONDS = 2 * 3600;

function parseSeconds(text: string): number {
  const seconds = secondsOf(text);
  if (Number.isInteger(seconds) && seconds >= 1 && seconds <= MAX_SECONDS) return seconds;
  throw new InvalidArgumentError('Give whole seconds from 1s to 2h, such as 30s or 5min.');
}

function describe(report: LoadReport): string {
  const { plan, snapshotsPerSecond: rate, orders, slow, pests, creaturesInView, creaturesSent } = report;
  const spread = (ms: LoadReport['gapMs']) =>
    ms &&
    Object.entries(ms)
      .map(([name, value]) => `${name} ${value.toFixed(0)} ms`)
      .join(', ');
  const rows: [string, string | false | null | undefined][] = [
    ['world', `${report.population} creatures at ${report.tickRate.toFixed(1)} ticks a second`],
    ['viewers', `${plan.viewers} for ${report.seconds.toFixed(0)} s, ${(report.bytesPerSecond / 1e6).toFixed(2)} MB/s`],
    ['snapshots a second', rate && `mean ${rate.mean.toFixed(1)}, least ${rate.least.toFixed(1)}`],
    ['gaps between them', spread(report.gapMs)],
    [
      'creatures in view',
      creaturesSent !== null && `${creaturesInView?.toFixed(0)}, of ${creaturesSent.toFixed(0)} sent`,
    ],
    ['bytes a moving creature', report.bytesPerMovingCreature?.toFixed(2)],
    ['orders', plan.bots > 0 && `${orders.sent} sent, ${orders.rejected} rejected, ${orders.unseen} with no effect`],
    ['order to snapshot', spread(report.latencyMs)],
    ['slow viewers', plan.slow > 0 && `${slow.stalls} stalls, ${slow.resumed} resumed, ${slow.skips} skipped ahead`],
    ['bad clients', pests.messages > 0 && `${pests.messages} messages, ${pests.errors} errors, ${pests.closed} closed`],
    ['this generator', `${report.generatorCores.toFixed(2)} of a core`],
  ];
  return rows.flatMap(([label, words]) => (words ? `${label.padEnd(25)}${words}` : [])).join('\n');
}

async function load(url: string, { json, ...plan }: LoadPlan & { json?: boolean }): Promise<void> {
  const target = targetOf(url, process.env.STEPPE_TOKEN || process.env.STEPPE_ADMIN_TOKEN);
  const progress = new Progress();
  const report = await runLoad(target, plan, (text) => progress.show(text));
  progress.clear();
  printResult(json, report, () => describe(report));
  for (const [fault, times] of Object.entries(report.faults)) {
    console.error(`${times === 1 ? 'Once' : `${times} times`}, ${fault}`);
    process.exitCode = 1;
  }
}

export function addLoadCommand(program: Command): void {
  const count = (name: string, most = MAX_OTHERS) => integerOption(name, 0, most);
  program
    .command('load')
    .description('measure a server on this machine under a crowd of viewers and bots')
    .argument('<url>', "the server's address or link, on loopback")
    .option('--viewers <count>', 'spectators that pan about', count('the viewers', MAX_VIEWERS), 100)
    .option('--in-view <count>', 'creatures for a view to hold', integerOption('the creatures', 1, MAX_IN_VIEW), 500)
    .option('--slow <count>', 'further viewers that stop reading, and resume', count('the slow viewers'), 0)
    .option('--stall <duration>', 'how long a slow viewer stops for', parseSeconds, 5)
    .option('--bots <count>', 'bots that give orders; each adds a band to the world', count('the bots'), 0)
    .option('--flooders <count>', 'clients that send far too fast', count('the flooders'), 0)
    .option('--garbage <count>', 'clients that send nonsense', count('the garbage clients'), 0)
    .option('--duration <duration>', 'how long to measure, once all have joined', parseSeconds, 10)
    .option('--json', 'print one JSON value')
    .addHelpText('after', "\nThe token is the link's, else STEPPE_TOKEN or STEPPE_ADMIN_TOKEN. Bots need the admin's.")
    .action(load);
}
