import { attackTarget } from '../decisions/actions/attack.ts';
import { GRAZE } from '../decisions/common-lines.ts';
import { isEncroachedOn } from '../decisions/conditions/ground.ts';
import { defineBrain } from '../decisions/define-brain.ts';

export const standsItsGround = defineBrain({
  name: 'stands-its-ground',
  figure: 'bison',
  traits: { meetsThreat: 'fight', isGrazer: true },
  lines: [{ rule: 'target', says: 'Someone is too near', when: isEncroachedOn, do: attackTarget }, GRAZE],
});
