/** Control characters, line breaks, marks that turn the text after them round, and halves of a surrogate pair. */
const UNPRINTABLE = /[\p{Cc}\p{Cs}\u2028-\u202e\u2066-\u2069]/u;
/** Spaces, fillers and joiners. They are listed, since Unicode's own classes change between versions of Node. */
const BLANK = /^(?:[\s\u00ad\u115f\u1160\u200b-\u200f\u2060-\u2064\u2800\u3164\uffa0]|\p{Variation_Selector})*$/u;

/** Why a user's text cannot be shown to others, if it cannot. The answer follows a subject such as "A name". */
export function faultInText(text: string, maxLength: number): string | null {
  if (BLANK.test(text) || text.length > maxLength) return `has 1 to ${maxLength} characters.`;
  return UNPRINTABLE.test(text) ? 'is one line of plain text, with no control characters.' : null;
}
