import { type Command, InvalidArgumentError, type Option } from 'commander';
import { InputError } from '../input-error.ts';

const ENVIRONMENT_HELP = `
STEPPE_DIR gives the folder. A flag overrides its variable, and a switch's variable takes true or false.
The admin token is new for each run, unless STEPPE_ADMIN_TOKEN gives one.`;

/** Commander would turn a switch on for any value, and so make a world public for STEPPE_PUBLIC=false. */
function parseSwitch(text: string): boolean {
  if (/^(true|1|yes|on)$/i.test(text)) return true;
  if (/^(false|0|no|off)$/i.test(text)) return false;
  throw new InvalidArgumentError('Give true or false.');
}

function parseVariable(option: Option, text: string): unknown {
  try {
    return option.isBoolean() ? parseSwitch(text) : (option.parseArg?.(text, undefined) ?? text);
  } catch (error) {
    throw error instanceof InvalidArgumentError ? new InputError(`${option.envVar}: ${error.message}`) : error;
  }
}

/** Gives the folder, and each option so far, a variable: `--send-rate` has STEPPE_SEND_RATE. An empty one is unset. */
export function readEnvironment(command: Command): Command {
  for (const option of command.options) {
    const variable = `STEPPE_${option.name().toUpperCase().replaceAll('-', '_')}`;
    option.env(variable);
    command.on(`optionEnv:${option.name()}`, () => {
      const text = process.env[variable]?.trim();
      if (text) command.setOptionValueWithSource(option.attributeName(), parseVariable(option, text), 'env');
    });
  }
  if (command.registeredArguments.length === 0) return command;
  if (process.env.STEPPE_DIR) command.registeredArguments[0].argOptional().default(process.env.STEPPE_DIR);
  return command.addHelpText('after', ENVIRONMENT_HELP);
}
