import { faultInText, MAX_NAME_LENGTH } from '../../workers/sim/index.ts';

/** What two names that a reader would take for the same have in common. */
function folded(name: string): string {
  const plain = name.normalize('NFKC').replace(/\p{Default_Ignorable_Code_Point}/gu, '');
  return plain.toUpperCase().toLowerCase().trim().replace(/\s+/g, ' ');
}

/** A band whose name differs from this one at most in case, spacing or the form of its letters. */
export function bandLike(name: string, bands: string[]): string | undefined {
  const wanted = folded(name);
  return bands.find((other) => other !== '' && folded(other) === wanted);
}

/** For a band that is about to be made. */
export function warningsAboutName(name: string, bands: string[]): string[] {
  const like = bandLike(name, bands);
  if (like === undefined || bands.includes(name)) return [];
  const [given, known] = [name, like].map((one) => JSON.stringify(one));
  return [`There is already a band ${known}. ${given} is a second band, which players may take for it.`];
}

/** Why a player may not choose it, if not. */
export function faultInBandName(name: string): string | null {
  // A path cannot hold "." or "..", so the host could not remove such a band.
  const isUnusable = /^(\d+|\.+)$/.test(name) || folded(name) === '';
  const fault = faultInText(name, MAX_NAME_LENGTH) ?? (isUnusable ? 'needs more than digits or dots.' : null);
  return fault && `A band's name ${fault}`;
}
