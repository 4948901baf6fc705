import { stand } from '../decisions/actions/intend.ts';
import { HEEL, MAKE_WAY } from '../decisions/common-lines.ts';
import { defineBrain } from '../decisions/define-brain.ts';

/** Led on a rope by its captor, or staked where it stands. */
export const captured = defineBrain({
  name: 'captured',
  roles: ['captured'],
  traits: { hasReflexes: false },
  lines: [MAKE_WAY, HEEL, { rule: 'captured', says: 'Is tied up', do: stand }],
});
