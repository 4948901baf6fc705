import { attackTarget } from '../decisions/actions/attack.ts';
import { GRAZE } from '../decisions/common-lines.ts';
import { hasTarget } from '../decisions/conditions/ground.ts';
import { defineBrain } from '../decisions/define-brain.ts';

export const hostile = defineBrain({
  name: 'hostile',
  roles: ['hostile'],
  lines: [{ rule: 'target', says: 'Sees a target', when: hasTarget, do: attackTarget }, GRAZE],
});
