import { inWords } from '../../proto/words.ts';

export type Trend = 'boom' | 'usual' | 'decline' | 'extinction';

/** `share` is of the species' starting number. A trend lasts until it is well back, so that it is not told of twice. */
export function trendOf(share: number, before: Trend): Trend {
  if (share === 0) return 'extinction';
  if (share >= (before === 'boom' ? 1.2 : 1.5)) return 'boom';
  return share < (before === 'decline' || before === 'extinction' ? 0.8 : 0.5) ? 'decline' : 'usual';
}

/** With no figures, since players read these and the ledger is not for them. Null if the change is not news. */
export function describeTrend(species: string, trend: Trend, before: Trend): { kind: string; text: string } | null {
  const told = (kind: string, words: string) => ({ kind, text: `The ${inWords(species)} ${words}.` });
  if (trend === 'extinction') return told(trend, 'has vanished from the steppe');
  if (before === 'extinction') return told('recovery', 'has been seen again');
  if (trend === 'boom') return told(trend, 'is thriving, and is seen everywhere');
  if (trend === 'decline') return told(trend, 'is failing, and has grown scarce');
  return before === 'decline' ? told('recovery', 'is common again') : null;
}
