import { readFile } from 'node:fs/promises';
import { unescape as unescapeUrl } from 'node:querystring';
import { connect, credsAuthenticator, type NatsConnection, type NodeConnectionOptions } from '@nats-io/transport-node';
import { causeOf } from '../file-errors.ts';
import { InputError } from '../input-error.ts';

export interface NatsOptions {
  /** One address, or several of one NATS cluster with commas between. The first may hold a token, or a user and password. */
  nats: string;
  cluster: string;
  natsCreds?: string;
  natsCa?: string;
  natsCert?: string;
  natsKey?: string;
}

function parseAddress(text: string): URL {
  const full = text.includes('://') ? text.trim() : `nats://${text.trim()}`;
  const url = URL.canParse(full) ? new URL(full) : null;
  if (url?.hostname && /^(nats|tls):$/.test(url.protocol)) return url;
  // Without the text, which may hold a password.
  throw new InputError(
    '--nats takes an address such as nats://10.0.0.1:4222, or tls://user:password@nats.example.org.',
  );
}

async function readOption(flag: string, path?: string): Promise<string | undefined> {
  if (path === undefined) return undefined;
  return readFile(path, 'utf8').catch((error) => {
    throw new InputError(`${flag} ${path}: cannot be read: ${causeOf(error)}.`);
  });
}

async function securityOf(url: URL, options: NatsOptions): Promise<NodeConnectionOptions> {
  const [user, pass] = [url.username, url.password].map((part) => unescapeUrl(part));
  const creds = await readOption('--nats-creds', options.natsCreds);
  const ca = await readOption('--nats-ca', options.natsCa);
  const [cert, key] = [
    await readOption('--nats-cert', options.natsCert),
    await readOption('--nats-key', options.natsKey),
  ];
  if ((cert === undefined) !== (key === undefined)) throw new InputError('--nats-cert and --nats-key go together.');
  return {
    ...(pass ? { user, pass } : user && { token: user }),
    ...(creds !== undefined && { authenticator: credsAuthenticator(Buffer.from(creds)) }),
    ...((url.protocol === 'tls:' || ca || cert) && { tls: { ca, cert, key } }),
  };
}

function explain(error: Error, where: string): InputError {
  const cause = error.cause instanceof Error ? error.cause.message : error.message;
  if (/authoriz|authenticat|credentials/i.test(error.message))
    return new InputError(
      `NATS at ${where} refused the credentials (${cause}). Put a token, or user:password, before an @ in --nats, or give --nats-creds.`,
    );
  if (/tls|ssl|certificate/i.test(`${error.message} ${cause}`))
    return new InputError(`TLS with NATS at ${where} failed (${cause}). Check --nats-ca, --nats-cert and --nats-key.`);
  return new InputError(`There is no NATS at ${where} (${cause}). Start nats-server there, or correct --nats.`);
}

/** Once it has connected, it reconnects for ever. */
export async function connectToNats(options: NatsOptions, log: (line: string) => void): Promise<NatsConnection> {
  const urls = options.nats.split(',').map(parseAddress);
  const servers = urls.map(({ host }) => host);
  const security = await securityOf(urls[0], options);
  const patience = {
    timeout: 3000,
    maxReconnectAttempts: -1,
    reconnectTimeWait: 250,
    pingInterval: 3000,
    maxPingOut: 3,
  };
  const connection = await connect({ servers, ...security, ...patience, ignoreAuthErrorAbort: true }).catch((error) => {
    throw explain(error, servers.join(', '));
  });
  (async () => {
    for await (const status of connection.status()) {
      if (status.type === 'disconnect') log('The connection to NATS was lost. Trying again.');
      if (status.type === 'reconnect') log('NATS is back.');
      if (status.type === 'error') log(`NATS says: ${status.error.message}`);
    }
  })();
  return connection;
}
