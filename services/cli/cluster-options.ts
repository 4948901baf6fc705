import { type Command, InvalidArgumentError } from 'commander';
import type { NatsOptions } from '../cluster/connect.ts';
import { DEFAULT_CLUSTER, MAX_SHARDS } from '../cluster/placement.ts';
import { InputError } from '../input-error.ts';
import { integerOption } from './options.ts';

function parseClusterName(text: string): string {
  if (/^[\w-]{1,64}$/.test(text)) return text;
  throw new InvalidArgumentError('Give up to 64 letters, digits, hyphens and underscores.');
}

/** The command needs --nats if `purpose` is left out. */
export function addNatsOptions(command: Command, purpose?: string): Command {
  const flag = '--nats <url>';
  return (purpose ? command.option(flag, purpose) : command.requiredOption(flag, 'such as nats://10.0.0.1:4222'))
    .option(
      '--cluster <name>',
      `tells apart worlds that share one NATS (default: ${DEFAULT_CLUSTER})`,
      parseClusterName,
    )
    .option('--nats-creds <file>', 'a NATS credentials file')
    .option('--nats-ca <file>', "the authority that signed NATS's certificate")
    .option('--nats-cert <file>', 'a certificate, for a NATS that checks its clients')
    .option('--nats-key <file>', "that certificate's key")
    .hook('preAction', () => {
      const { nats, cluster, natsCreds, natsCa, natsCert, natsKey } = command.opts<Partial<NatsOptions>>();
      if (nats === undefined && (cluster ?? natsCreds ?? natsCa ?? natsCert ?? natsKey) !== undefined)
        throw new InputError('--cluster and the --nats-… options go only with --nats.');
    });
}

export function addPlacementOptions(command: Command): Command {
  command.option(
    '--shards <count>',
    'cut the world into this many, each with --workers of its own; results stay the same',
    integerOption('the shards', 1, MAX_SHARDS),
  );
  return addNatsOptions(command, 'put the shards on the nodes at this NATS');
}
