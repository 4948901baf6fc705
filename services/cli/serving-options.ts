import { isIP } from 'node:net';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { TICKS_PER_SECOND } from '../../workers/sim/index.ts';
import { type ConnectionLimits, connectionLimitsOf, DEFAULT_SEND_RATE } from '../access/limits.ts';
import { DEFAULT_REQUEST_RATE } from '../http/limits.ts';
import { LOG_FORMATS, LOG_LEVELS } from '../http/logger.ts';
import { integerOption, parsePublicUrl } from './options.ts';

export interface NetworkOptions extends Partial<ConnectionLimits> {
  port: number;
  host: string;
  sendRate: number;
  lockstep?: boolean;
  stepTimeout?: number;
  public?: boolean;
  publicUrl?: string;
  trustProxy?: string[];
  maxRequestRate: number;
  logLevel: string;
  logFormat?: string;
  json?: boolean;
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

function isNetwork(text: string): boolean {
  const [, address = '', bits = '1'] = /^([^/%]+)(?:\/(\d+))?$/.exec(text) ?? [];
  return isIP(address) !== 0 && Number(bits) >= 1 && Number(bits) <= (isIP(address) === 4 ? 32 : 128);
}

function parseProxies(text: string): string[] {
  const proxies = text.split(',').map((proxy) => proxy.trim());
  if (proxies.every(isNetwork)) return proxies;
  throw new InvalidArgumentError("Give the proxy's addresses or networks, such as 127.0.0.1,10.0.0.0/8.");
}

export function parseSize(text: string): number {
  const [, amount, unit] = /^(\d+(?:\.\d+)?) *([KMGT])i?B?$/i.exec(text.trim()) ?? [];
  if (Number(amount) > 0) return Math.round(Number(amount) * 1024 ** (1 + 'KMGT'.indexOf(unit.toUpperCase())));
  throw new InvalidArgumentError('Give a size with its unit, such as 500MB or 2GB.');
}

export function addLogOptions(command: Command): Command {
  return command
    .addOption(new Option('--log-level <level>', 'debug adds every request').choices(LOG_LEVELS).default('info'))
    .addOption(new Option('--log-format <format>', 'default: text on a terminal, else json').choices(LOG_FORMATS));
}

/** For a server or a relay. */
export function addListeningOptions(command: Command): Command {
  return command
    .option('--port <port>', 'the port to listen on; 0 picks a free one', integerOption('--port', 0, 65_535), 8080)
    .option('--host <address>', 'the address to listen on', parseHost, '127.0.0.1')
    .option('--public-url <url>', 'the address that others use, for links and Host and Origin checks', parsePublicUrl)
    .option('--trust-proxy <addresses>', 'proxies whose X-Forwarded-For is believed', parseProxies);
}

export function addServerOptions(command: Command): Command {
  const defaults = connectionLimitsOf({});
  const limit = integerOption('the limit', 1, 1_000_000);
  return addListeningOptions(command)
    .option('--send-rate <rate>', 'snapshots a second', parseSendRate, DEFAULT_SEND_RATE)
    .option('--public', 'let anyone watch without a token; players can then see through the fog')
    .option('--max-connections <count>', 'websockets in all', limit, defaults.maxConnections)
    .option(
      '--max-connections-per-address <count>',
      'websockets from one address behind a trusted proxy',
      limit,
      defaults.maxConnectionsPerAddress,
    )
    .option('--max-request-rate <count>', 'HTTP requests a second from one address', limit, DEFAULT_REQUEST_RATE)
    .option('--max-queued-bytes <size>', 'what may wait on all websockets together (default: 512MB)', parseSize);
}
