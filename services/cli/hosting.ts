import { once } from 'node:events';
import { type Command, InvalidArgumentError } from 'commander';
import type { WorldPool } from '../../workers/pool.ts';
import { TICKS_PER_SECOND } from '../../workers/sim/math/units.ts';
import { runClock } from '../host/clock.ts';
import { handOverLink } from '../host/link.ts';
import { isLoopback } from '../http/guards.ts';
import { type Server, startServer } from '../http/server.ts';
import { InputError } from '../input-error.ts';
import { makeToken } from '../store/tokens.ts';
import { DEFAULT_SEND_RATE } from '../stream/limits.ts';
import type { ServingOptions } from '../stream/served-world.ts';
import { integerOption } from './options.ts';
import { Progress } from './output.ts';

export interface NetworkOptions {
  port: number;
  host: string;
  sendRate: number;
  lockstep?: boolean;
  public?: boolean;
  publicUrl?: string;
  json?: boolean;
}

const STOP_SIGNALS = ['SIGINT', 'SIGTERM'] as const;

export function log(line: string): void {
  process.stderr.write(`${line}\n`);
}

function parseSendRate(text: string): number {
  const rate = Number(text);
  if (rate >= 1 && rate <= TICKS_PER_SECOND) return rate;
  throw new InvalidArgumentError(`Give a number of snapshots a second from 1 to ${TICKS_PER_SECOND}.`);
}

function parseHost(text: string): string {
  // Node takes an empty host to mean every address.
  if (text.trim() === '') throw new InvalidArgumentError('Give an address, such as 127.0.0.1.');
  return text;
}

function parsePublicUrl(text: string): string {
  const url = URL.canParse(text) ? new URL(text) : null;
  if (!url || !/^https?:$/.test(url.protocol) || url.href !== url.origin + url.pathname)
    throw new InvalidArgumentError('Give a plain http or https address, such as https://steppe.example.org.');
  return url.href.replace(/\/+$/, '');
}

export function adminToken(): string {
  const given = process.env.STEPPE_ADMIN_TOKEN;
  if (!given) return makeToken();
  if (/^[!-~]{1,1024}$/.test(given)) return given;
  throw new InputError('STEPPE_ADMIN_TOKEN goes in an HTTP header: use up to 1,024 ASCII characters, with no spaces.');
}

function announce({ url, port }: Server, pool: WorldPool, options: NetworkOptions): void {
  const population = pool.world.totals.living[0];
  const line = options.json
    ? JSON.stringify({ url, port, tick: pool.world.tick, population, workers: pool.workers })
    : `Serving ${population.toLocaleString('en-US')} creatures at ${url}`;
  process.stdout.write(`${line}\n`);
  if (!isLoopback(options.host))
    log(`Listening on ${options.host} without TLS: the token crosses the network in the clear.`);
}

async function tickUntilStopped({ served }: Server, signal: AbortSignal): Promise<void> {
  if (served.pace.lockstep) {
    if (!signal.aborted) await once(signal, 'abort');
    return;
  }
  const speed = () => (served.pace.paused ? 1 : served.pace.speed);
  await runClock({
    step: () => served.tick(),
    signal,
    speed,
    onOverload: (rate) =>
      log(`Overloaded: the world has slowed to ${rate.toFixed(1)} ticks a second, from ${TICKS_PER_SECOND * speed()}.`),
  });
}

export function showReplayProgress(): (tick: number, to: number) => void {
  const progress = new Progress();
  return (tick, to) => (tick < to ? progress.show(`replaying: tick ${tick} of ${to}`) : progress.clear());
}

type Source = Pick<ServingOptions, 'token' | 'remake' | 'keeper' | 'orders' | 'playback'>;

/** Serves until a signal or a fault, and closes the pool. */
export async function hostWorld(pool: WorldPool, options: NetworkOptions, source: Source): Promise<void> {
  const stop = new AbortController();
  // Once only: a second signal ends the process at once.
  for (const signal of STOP_SIGNALS) process.once(signal, () => stop.abort());
  const onFault = (error: unknown) => {
    if (process.exitCode !== 1)
      log(`The server is stopping, because the world cannot go on: ${error instanceof Error ? error.stack : error}`);
    process.exitCode = 1;
    stop.abort();
  };
  let server: Server | undefined;
  let removeLink: (() => void) | undefined;
  try {
    server = await startServer(pool, { ...options, ...source, log, onFault });
    server.served.metrics.watchProcess();
    const output = process.stdout.isTTY && !options.json ? process.stdout : process.stderr;
    removeLink = handOverLink(options.publicUrl ?? server.url, source.token, output);
    announce(server, pool, options);
    await tickUntilStopped(server, stop.signal).catch(onFault);
  } finally {
    removeLink?.();
    await (server ?? pool).close();
  }
}

export function addNetworkOptions(command: Command): Command {
  return command
    .option('--port <port>', 'the port to listen on; 0 picks a free one', integerOption('--port', 0, 65_535), 8080)
    .option('--host <address>', 'the address to listen on', parseHost, '127.0.0.1')
    .option('--send-rate <rate>', 'snapshots a second', parseSendRate, DEFAULT_SEND_RATE)
    .option('--public', 'let anyone watch without a token; players can then see through the fog')
    .option(
      '--public-url <url>',
      'the address that others use, for links and the Host and Origin checks',
      parsePublicUrl,
    )
    .addHelpText('after', '\nThe admin token is new for each run, unless STEPPE_ADMIN_TOKEN gives one.');
}
