import { fleeAlarm, fleeTarget } from '../decisions/actions/flee.ts';
import { GRAZE } from '../decisions/common-lines.ts';
import { isAlarmed, isTooClose } from '../decisions/conditions/ground.ts';
import { defineBrain } from '../decisions/define-brain.ts';

export const keepsItsDistance = defineBrain({
  name: 'keeps-its-distance',
  figure: 'horse',
  traits: { meetsThreat: 'flee', isGrazer: true },
  lines: [
    { rule: 'target', says: 'Someone is too near', when: isTooClose, do: fleeTarget },
    { rule: 'alarm', says: 'The herd is alarmed', when: isAlarmed, do: fleeAlarm },
    GRAZE,
  ],
});
