import { stand } from '../decisions/actions/intend.ts';
import { defineBrain } from '../decisions/define-brain.ts';

export const subdued = defineBrain({
  name: 'subdued',
  roles: ['subdued'],
  traits: { hasReflexes: false },
  lines: [{ rule: 'subdued', says: 'Is knocked out', do: stand }],
});
