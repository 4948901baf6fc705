import type { Receipt } from '../../proto/messages.ts';
import { capitalised, inWords } from './words.ts';

const REASONS = new Map([
  ['unreachable', 'found no way to get there'],
  ['too-far', 'could not find a way that far. Try somewhere nearer first'],
  ['blocked', 'was blocked on the way, and gave up'],
  ['no-target', 'saw nobody to go for'],
  ['target-lost', 'lost sight of the target'],
  ['target-gone', 'found the target gone'],
  ['leash', 'was too far from the owner, and turned back'],
  ['danger', 'stopped, because danger is near'],
  ['no-meat', 'needs more meat than the band has'],
  ['no-room', 'found no room for another'],
  ['left', 'left the band'],
  ['died', 'died on the way'],
]);

/** A `failed` receipt in plain words. */
export function explainFailure({ code }: Pick<Receipt, 'code'>, name = 'someone in the band'): string {
  const reason = code === undefined ? 'gave up' : (REASONS.get(code) ?? `gave up (${inWords(code)})`);
  return `${capitalised(name)} ${reason}.`;
}
