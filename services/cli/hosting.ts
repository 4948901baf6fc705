import { once } from 'node:events';
import type { Command } from 'commander';
import type { WorldPool } from '../../workers/pool/pool.ts';
import { TICKS_PER_SECOND } from '../../workers/sim/index.ts';
import { handOverLink } from '../access/link.ts';
import { makeToken } from '../access/tokens.ts';
import type { Cluster } from '../cluster/cluster.ts';
import { causeOf } from '../file-errors.ts';
import { runClock } from '../host/clock.ts';
import type { ServingOptions } from '../host/options.ts';
import { untilFirstClient } from '../http/first-client.ts';
import { isLoopback } from '../http/guards.ts';
import { createLogger } from '../http/logger.ts';
import { type Server, startServer } from '../http/server.ts';
import { InputError } from '../input-error.ts';
import { onStopSignal } from '../stop-signals.ts';
import { tickLimitWarning } from '../tick-limit.ts';
import { readEnvironment } from './environment.ts';
import { Progress } from './output.ts';
import { addLogOptions, addServerOptions, type NetworkOptions } from './serving-options.ts';

const PROGRESS_EVERY_MS = 5000;
const CHECK_STALL_MS = 500;
const CHECK_TICK_LIMIT_MS = 60_000;

/** The process has one log. The command's options replace this one before its action runs. */
let logger = createLogger('info', 'text', process.stderr);

export const inform = (line: string): void => logger.info(line);
/** For trouble, and for its end, which whoever read of the trouble will look for. */
export const log = (line: string): void => logger.warn(line);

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

function warnOfTickLimit({ served }: Server): void {
  let last: string | null = null;
  const check = () => {
    const warning = tickLimitWarning(served.instance.pool.world.tick);
    if (warning && warning !== last) log(warning);
    last = warning;
  };
  check();
  setInterval(check, CHECK_TICK_LIMIT_MS).unref();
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
    // An admin's long step holds up the clock of a paused world, which is no overload.
    onOverload: (tickRate) =>
      !served.pace.paused &&
      logger.warn(
        { tickRate },
        `Overloaded: the world has slowed to ${tickRate.toFixed(1)} ticks a second, from ${TICKS_PER_SECOND * speed()}.`,
      ),
  });
}

export function showReplayProgress(): (tick: number, to: number) => void {
  const progress = new Progress();
  let toldAt = performance.now();
  return (tick, to) => {
    if (tick >= to) progress.clear();
    else if (process.stderr.isTTY) progress.show(`replaying: tick ${tick} of ${to}`);
    else if (performance.now() - toldAt >= PROGRESS_EVERY_MS) {
      toldAt = performance.now();
      logger.info({ tick, to }, `Replaying: tick ${tick} of ${to}.`);
    }
  };
}

type Source = Pick<ServingOptions, 'token' | 'remake' | 'intro' | 'persistence' | 'orders' | 'playback' | 'cluster'>;

/** A world that waits for its cluster can write no checkpoint, and would never stop. */
function stopIfStalled(cluster: Cluster, isStored: boolean): void {
  setInterval(() => {
    if (!cluster.isStalled) return;
    log(`Stopping while the cluster cannot be reached.${isStored ? ' The journal has every accepted order.' : ''}`);
    process.exit();
  }, CHECK_STALL_MS).unref();
}

/** Serves until a signal or a fault, and closes the pool. */
export async function hostWorld(pool: WorldPool, options: NetworkOptions, source: Source): Promise<void> {
  const stop = new AbortController();
  onStopSignal((signal) => {
    logger.info({ signal }, `Stopping on ${signal}.`);
    if (source.cluster) stopIfStalled(source.cluster, source.persistence !== undefined);
    stop.abort();
  });
  const onFault = (error: unknown) => {
    const cause = source.persistence?.storage.isLost ? 'its storage worker was lost' : 'the world cannot go on';
    // A world at its last tick is no fault, and a restart would not help it.
    const [status, line] =
      error instanceof InputError
        ? [2, `The server is stopping. ${error.message}`]
        : [1, `The server is stopping, because ${cause}: ${error instanceof Error ? error.stack : error}`];
    if (!process.exitCode) logger.error(line);
    process.exitCode ||= status;
    stop.abort();
  };
  let server: Server | undefined;
  let removeLink: (() => void) | undefined;
  try {
    server = await startServer(pool, { ...options, ...source, cluster: source.cluster, log, logger, onFault });
    server.served.metrics.watchProcess();
    const output = process.stdout.isTTY && !options.json ? process.stdout : process.stderr;
    try {
      removeLink = handOverLink(options.publicUrl ?? server.url, source.token, output, (file) =>
        logger.info({ file }, `The viewer's link is in ${file} and holds the admin token.`),
      );
    } catch (error) {
      log(`The viewer's link could not be written to a file: ${causeOf(error)}. STEPPE_ADMIN_TOKEN sets its token.`);
    }
    // A world on a cluster may have to stop at once.
    if (removeLink) process.once('exit', removeLink);
    announce(server, pool, options);
    if (source.persistence) warnOfTickLimit(server);
    // Only a person at a terminal is waited for. A script's world runs at once.
    if (source.intro && process.stdout.isTTY && !options.json && !options.lockstep) {
      inform('The scene starts when you open the link.');
      await untilFirstClient(server.app.server, stop.signal);
    }
    await tickUntilStopped(server, stop.signal).catch(onFault);
  } finally {
    removeLink?.();
    await (server ?? pool).close();
  }
}

/** Call it last, so that every option of the command gets its environment variable. */
export function addServiceOptions(command: Command): Command {
  return readEnvironment(addLogOptions(command)).hook('preAction', () => {
    const { logLevel, logFormat = process.stderr.isTTY ? 'text' : 'json' } = command.opts<NetworkOptions>();
    logger = createLogger(logLevel, logFormat, process.stderr);
  });
}

export const addNetworkOptions = (command: Command): Command => addServiceOptions(addServerOptions(command));

/** Resolves on a signal to stop, and rejects when `start`'s work reports a fault. */
export function untilStopped(start: (onFault: (error: unknown) => void) => Promise<void>): Promise<void> {
  return new Promise((resolve, reject) => {
    onStopSignal((signal) => {
      logger.info({ signal }, `Stopping on ${signal}.`);
      resolve();
    });
    start(reject).catch(reject);
  });
}
