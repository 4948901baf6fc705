import { type Command, InvalidArgumentError } from 'commander';
import { FOOT, TICKS_PER_SECOND } from '../../workers/sim/index.ts';
import { MAX_CREATURES, MAX_SEED, MAX_SQUARES } from '../scenario/limits.ts';
import type { Overrides } from '../scenario/load.ts';
import { feetOf, secondsOf } from '../scenario/quantities.ts';
import { MAX_WORKERS } from '../worker-count.ts';

export const DEFAULT_SCENARIO = 'steppe';
const MIN_SQUARE_FEET = 1000;

export interface WorldOptions extends Overrides {
  workers?: number;
  json?: boolean;
}

export function integerOption(name: string, min: number, max: number): (text: string) => number {
  return (text) => {
    const value = /^\d+(_\d{3})*$/.test(text.trim()) ? Number(text.replaceAll('_', '')) : Number.NaN;
    if (value >= min && value <= max) return value;
    throw new InvalidArgumentError(`Give ${name} as a whole number from ${min} to ${max}.`);
  };
}

function parseSquares(text: string): [number, number] {
  const sides = /^(\d+)[x×](\d+)$/i.exec(text.trim())?.slice(1).map(Number);
  if (sides?.every((side) => side >= 1 && side <= MAX_SQUARES)) return [sides[0], sides[1]];
  throw new InvalidArgumentError(`Give squares east by south, such as 8x8, each from 1 to ${MAX_SQUARES}.`);
}

function parseSquareSize(text: string): number {
  const feet = feetOf(text);
  if (feet >= MIN_SQUARE_FEET && feet <= 1_000_000) return Math.round(feet * FOOT);
  throw new InvalidArgumentError(`Give a length from ${MIN_SQUARE_FEET}ft to 1000000ft.`);
}

export const parseSeed = integerOption('the seed', 0, MAX_SEED);
export const parseTick = integerOption('the tick', 0, 2 ** 31 - 1);

/** In ticks. The unit is required, since "30" meant as days would drop nearly all history. */
export function parseWorldTime(text: string): number {
  const seconds = secondsOf(text.trim());
  if (seconds >= 0 && Number.isFinite(seconds) && /[a-z]\s*$/.test(text)) return Math.ceil(seconds * TICKS_PER_SECOND);
  throw new InvalidArgumentError('Give a duration with its unit, such as 90min, 12h or 30d.');
}

export function parseWorkerCounts(text: string): number[] {
  try {
    return text.split(',').map(integerOption('', 1, MAX_WORKERS));
  } catch {
    throw new InvalidArgumentError(`Give worker counts from 1 to ${MAX_WORKERS} between commas, such as 1,2.`);
  }
}

export function parsePublicUrl(text: string): string {
  const url = URL.canParse(text) ? new URL(text) : null;
  if (!url || !/^https?:$/.test(url.protocol) || url.href !== url.origin + url.pathname)
    throw new InvalidArgumentError('Give a plain http or https address, such as https://steppe.example.org.');
  return url.href.replace(/\/+$/, '');
}

export function addWorkersOption(command: Command): Command {
  return command.option(
    '--workers <count>',
    'worker threads (default: one a core)',
    integerOption('the workers', 1, MAX_WORKERS),
  );
}

/** The options of every command that makes a world from a scenario. */
export function addWorldOptions(command: Command): Command {
  return addWorkersOption(command)
    .option('--seed <number>', "in place of the scenario's seed", parseSeed)
    .option(
      '--wildlife <count>',
      "in place of the scenario's wildlife",
      integerOption('the wildlife', 0, MAX_CREATURES),
    )
    .option('--squares <WxH>', "in place of the scenario's size", parseSquares)
    .option('--square-size <length>', 'cut the work into squares of this side; results stay the same', parseSquareSize)
    .option('--json', 'print one JSON value');
}
