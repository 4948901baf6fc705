// npm run fuzz -- [PARSER...] [--seconds 60] [--seed 1]
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Argument, Command } from 'commander';
import { integerOption } from '../../services/cli/options.ts';
import { fuzz } from './fuzz.ts';
import { parsersIn } from './parsers.ts';

const CASES_A_SEED = 300;

const folder = mkdtempSync(join(tmpdir(), 'steppe-fuzz-'));
process.on('exit', () => rmSync(folder, { recursive: true }));
const parsers = await parsersIn(folder);

const command = new Command('npm run fuzz --')
  .description('feed spoiled inputs to the parsers, a seed at a time')
  .addArgument(new Argument('[parsers...]', 'which (default: all)').choices(Object.keys(parsers)))
  .option('--seconds <count>', 'for how long in all; 0 runs one seed', integerOption('the seconds', 0, 86_400), 60)
  .option('--seed <number>', 'the first seed', integerOption('the seed', 0, 2 ** 30), 1)
  .exitOverride(({ exitCode }) => process.exit(exitCode && 2))
  .parse();
const { seconds, seed: firstSeed } = command.opts();
const names = command.args.length > 0 ? command.args : Object.keys(parsers);

for (const name of names) {
  const end = performance.now() + (1000 * seconds) / names.length;
  const totals = { accepted: 0, refused: 0, slowestMs: 0 };
  let seed = firstSeed;
  try {
    do {
      const { accepted, refused, slowestMs } = await fuzz(parsers[name], seed, CASES_A_SEED);
      totals.accepted += accepted;
      totals.refused += refused;
      totals.slowestMs = Math.max(totals.slowestMs, Math.round(slowestMs));
      seed++;
    } while (performance.now() < end);
    console.log(
      `${name}: ${totals.accepted} accepted, ${totals.refused} refused, the slowest in ${totals.slowestMs} ms`,
    );
  } catch (error) {
    console.error(`${name}:`, error, `\nTo repeat it: npm run fuzz -- ${name} --seed ${seed} --seconds 0`);
    process.exitCode = 1;
  }
}
