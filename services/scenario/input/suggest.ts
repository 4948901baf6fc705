import { distance } from 'fastest-levenshtein';

const MAX_LISTED = 24;

function normalize(word: string): string {
  return word.toLowerCase().replace(/[\s_-]/g, '');
}

/** A sentence that offers the choice nearest to a wrong word, or else the choices. */
export function suggest(word: string, choices: readonly string[]): string {
  const typed = normalize(word).slice(0, 100);
  const ranked = choices
    .map((choice) => ({ choice, edits: distance(typed, normalize(choice)) }))
    .sort((a, b) => a.edits - b.edits);
  if (ranked.length === 0) return 'There are none.';
  if (ranked[0].edits <= Math.max(2, typed.length / 3)) return `Did you mean "${ranked[0].choice}"?`;
  if (choices.length <= MAX_LISTED) return `Use one of: ${choices.join(', ')}.`;
  const nearest = ranked.slice(0, 5).map(({ choice }) => choice);
  return `The nearest are: ${nearest.join(', ')}.`;
}
