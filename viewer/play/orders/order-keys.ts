/** The orders that have a key outside the menu. Notices name these keys too. */
export const ORDER_KEYS = { attack: 'x', 'run-away': 'r', 'as-you-were': 'z', lead: 'q' } as const;
