import type { Command } from 'commander';
import { AddressSpaceError } from '../../../workers/pool/address-space.ts';
import { InputError } from '../../input-error.ts';
import { EnvSession, type Reply } from '../../training/env-session.ts';
import { frameReply, type Message, RequestReader } from '../../training/framing.ts';

/** By name, since the worlds' bundle has classes of its own. */
const isRefusal = (error: unknown): error is Error =>
  error instanceof Error && [InputError.name, AddressSpaceError.name].includes(error.name);

function reply([answer, parts]: Reply): void {
  process.stdout.write(frameReply(answer === null ? '' : JSON.stringify({ answer }), parts));
}

/** Any other error ends the process, since it may have left a world half-way through a tick. */
function refuse(error: unknown): void {
  if (!isRefusal(error)) throw error;
  process.stdout.write(frameReply(JSON.stringify({ error: error.message }), []));
}

/** The first request opens the worlds. A client waits for each reply before it asks again. */
function serveEnvironment(): Promise<void> {
  if (process.stdin.isTTY) throw new InputError('The Python package starts this command. See docs/training.md.');
  const reader = new RequestReader();
  let session: EnvSession | undefined;
  const open = async (json: string) => {
    const [opened, description] = await EnvSession.open(JSON.parse(json));
    session = opened;
    reply([description, []]);
  };
  return new Promise((resolve, reject) => {
    const answer = ({ json, bytes }: Message) => {
      try {
        if (session) reply(session.answer(JSON.parse(json), bytes));
        else open(json).catch(refuse).catch(fail);
      } catch (error) {
        refuse(error);
      }
    };
    const fail = (error: unknown) => {
      process.stdin.destroy();
      reject(error);
    };
    process.stdin.on('end', resolve).on('data', (piece: Buffer) => {
      try {
        reader.take(piece).forEach(answer);
      } catch (error) {
        fail(error);
      }
    });
  });
}

export function addEnvCommand(program: Command): void {
  program
    .command('env')
    .description('run training worlds for the Python package, over standard input and output')
    .action(serveEnvironment);
}
