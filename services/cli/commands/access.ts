import { type Command, InvalidArgumentError, Option } from 'commander';
import { linkTo } from '../../access/link.ts';
import { digestOf, issueToken, MAX_LIFETIME, USES } from '../../access/tokens.ts';
import { InputError } from '../../input-error.ts';
import { suggest } from '../../scenario/input/suggest.ts';
import { secondsOf } from '../../scenario/quantities.ts';
import { warningsAboutName } from '../../social/band-names.ts';
import { addBandTo, requireNewFormat } from '../../store/invite.ts';
import { type StoredToken, type WorldStore, withStore } from '../../store/sqlite/world-store.ts';
import { workersOf } from '../../worker-count.ts';
import { integerOption, parsePublicUrl } from '../options.ts';
import { printResult, tableOf } from '../output.ts';

interface AccessOptions {
  role?: StoredToken['role'];
  band?: string;
  near?: string;
  open?: boolean;
  uses?: number;
  expires?: number;
  publicUrl?: string;
  json?: boolean;
}

/** Where `serve` listens unless told otherwise. */
const DEFAULT_URL = 'http://127.0.0.1:8080';

function parseLifetime(text: string): number {
  const seconds = secondsOf(text);
  if (seconds > 0 && seconds <= MAX_LIFETIME) return seconds;
  throw new InvalidArgumentError('Give a duration such as 90min, 12h or 30d.');
}

function indexOfBand(flag: string, name: string, bands: string[]): number {
  if (name !== '' && bands.includes(name)) return bands.indexOf(name);
  throw new InputError(
    `${flag}: there is no band "${name}". ${suggest(name, bands.filter(Boolean))} "steppe invite" makes one.`,
  );
}

const withoutDigest = ({ digest: _, ...shown }: StoredToken) => shown;

function handOut(store: WorldStore, role: StoredToken['role'], options: AccessOptions, warnings?: string[]): void {
  const { token, key } = issueToken(role, options.band ?? null, options.expires, options.uses);
  store.addToken(key);
  const url = linkTo(options.publicUrl ?? store.fact<string>('url') ?? DEFAULT_URL, token);
  printResult(options.json, { ...withoutDigest(key), token, url, warnings }, () => url);
}

async function inviteMany(folder: string, options: AccessOptions): Promise<void> {
  await requireNewFormat(folder, console.error);
  await withStore(folder, { readOnly: false }, (store) => handOut(store, 'join', options));
}

async function invite(folder: string, options: AccessOptions): Promise<void> {
  if (options.open) return inviteMany(folder, options);
  if (options.band === undefined)
    throw new InputError('Give --band NAME for one player, or --open for a link that many can join by.');
  const bands = await withStore(folder, { readOnly: true }, (store) => store.bandNames());
  const warnings = warningsAboutName(options.band, bands);
  if (options.band === '' || !bands.includes(options.band)) {
    const near = options.near === undefined ? undefined : indexOfBand('--near', options.near, bands);
    const input = { type: 'band', name: options.band, near } as const;
    const verdict = await addBandTo(folder, input, { workers: workersOf({}), log: console.error });
    if (verdict.status === 'rejected' && verdict.code !== 'band-exists')
      throw new InputError(`--band: ${verdict.message}`);
  }
  for (const warning of warnings) console.error(`Warning: ${warning}`);
  await withStore(folder, { readOnly: false }, (store) => handOut(store, 'player', options, warnings));
}

function createToken(folder: string, options: AccessOptions): Promise<void> {
  const role = options.role ?? (options.band === undefined ? 'spectator' : 'player');
  if ((role === 'player') !== (options.band !== undefined))
    throw new InputError('A player needs --band, and no other role takes one.');
  return withStore(folder, { readOnly: false }, (store) => {
    if (options.band !== undefined) indexOfBand('--band', options.band, store.bandNames());
    handOut(store, role, options);
  });
}

function listTokens(folder: string, options: AccessOptions): Promise<void> {
  const dateOf = (time: number | null) => (time === null ? 'never' : new Date(time).toISOString().slice(0, 16));
  return withStore(folder, { readOnly: true }, (store) => {
    const tokens = store.tokens().map(withoutDigest);
    const rows = tokens.map(({ id, role, band, madeAt, expiresAt, uses }) => [
      id,
      uses === undefined ? role : `${role} (${uses} left)`,
      band === null ? '' : JSON.stringify(band),
      dateOf(madeAt),
      dateOf(expiresAt),
    ]);
    printResult(options.json, { tokens }, () => tableOf([['id', 'role', 'band', 'made', 'expires'], ...rows]));
  });
}

function revokeTokens(folder: string, which: string | undefined, options: AccessOptions): Promise<void> {
  if (which === undefined && !options.band && !options.role)
    throw new InputError('Give a token or its id, or --band or --role to revoke all of those.');
  return withStore(folder, { readOnly: false }, (store) => {
    const matches = ({ id, digest, role, band }: StoredToken) =>
      (which === undefined || which === id || digestOf(which) === digest) &&
      (options.band ?? band) === band &&
      (options.role ?? role) === role;
    const revoked = store
      .tokens()
      .filter(matches)
      .map(({ id }) => id);
    if (revoked.length === 0) throw new InputError(`No token matches. "steppe token list ${folder}" shows them.`);
    for (const id of revoked) store.removeToken(id);
    printResult(options.json, { revoked }, () => `Revoked ${revoked.join(', ')}.`);
  });
}

export function addAccessCommands(program: Command): void {
  const role = (...more: string[]) =>
    new Option('--role <role>', 'what it allows').choices(['admin', 'game', 'player', 'spectator', ...more]);
  const issuing = (command: Command) =>
    command
      .option('--expires <duration>', 'how long it lasts, such as 30d (default: for ever)', parseLifetime)
      .option(
        '--public-url <url>',
        'the address for the link (default: where the world was last served)',
        parsePublicUrl,
      )
      .option('--json', 'print one JSON value');

  issuing(
    program
      .command('invite <dir>')
      .description("make a band if it is new, and print its player's link; or print one link for many"),
  )
    .option('--band <name>', 'the band')
    .option('--near <band>', 'start a new band beside this one')
    .addOption(
      new Option('--open', 'a link by which each player starts a band and names it').conflicts(['band', 'near']),
    )
    .addOption(
      new Option('--uses <count>', `how many may join by it (default: ${USES.usual})`)
        .argParser(integerOption('the uses', 1, USES.most))
        .conflicts('band'),
    )
    .action(invite);
  const token = program.command('token').description('say who may play or watch a stored world');
  issuing(token.command('create <dir>').description('make a token, and print its link'))
    .addOption(role())
    .option('--band <name>', "a player's band")
    .action(createToken);
  token
    .command('list <dir>')
    .description('list the tokens, without their secrets')
    .option('--json', 'print one JSON value')
    .action(listTokens);
  token
    .command('revoke <dir> [token]')
    .description('revoke a token, given itself or its id, and close its sockets')
    .addOption(role('join'))
    .option('--band <name>', "all of this band's")
    .option('--json', 'print one JSON value')
    .action(revokeTokens);
}
