import type { Receipt } from '../../proto/messages.ts';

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
  ['died', 'died on the way'],
]);

/** A `failed` receipt in plain words. `party` gives the creature its name. */
export function explainFailure(
  { creature, code, message }: Pick<Receipt, 'creature' | 'code' | 'message'>,
  party: readonly { id: number; name: string | null }[],
): string {
  const name = party.find(({ id }) => id === creature)?.name ?? 'someone in the band';
  const detail = message ?? code;
  const reason = REASONS.get(code ?? '') ?? (detail ? `gave up (${detail})` : 'gave up');
  return `${name.charAt(0).toUpperCase()}${name.slice(1)} ${reason}.`;
}
