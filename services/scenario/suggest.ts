import { distance } from 'fastest-levenshtein';

const MAX_LISTED = 24;

function plain(word: string): string {
  return word.toLowerCase().replace(/[\s_-]/g, '');
}

/** A sentence that offers the choice nearest to a wrong word, or else the choices. */
export function suggest(word: string, choices: readonly string[]): string {
  const typed = plain(word).slice(0, 100);
  const ranked = choices
    .map((choice) => ({ choice, off: distance(typed, plain(choice)) }))
    .sort((a, b) => a.off - b.off);
  if (ranked.length === 0) return 'There are none.';
  if (ranked[0].off <= Math.max(2, typed.length / 3)) return `Did you mean "${ranked[0].choice}"?`;
  if (choices.length <= MAX_LISTED) return `Use one of: ${choices.join(', ')}.`;
  return `The nearest are: ${ranked
    .slice(0, 5)
    .map(({ choice }) => choice)
    .join(', ')}.`;
}
