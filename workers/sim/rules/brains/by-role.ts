import { IDLE } from '../decisions/common-lines.ts';
import { defineBrain } from '../decisions/define-brain.ts';

/** For a species of people. No creature has it, since each has the brain of its role. */
export const byRole = defineBrain({
  name: 'by-role',
  figure: 'human',
  traits: { isPerson: true },
  lines: [IDLE],
});
