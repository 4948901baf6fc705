import { defineOrder } from '../bands/define-order.ts';
import { FOE } from '../bands/subjects.ts';
import { assault } from '../decisions/actions/assault.ts';
import { startSneaking } from './stealth.ts';

export const stealthAttack = defineOrder({
  name: 'stealth-attack',
  says: 'Sneak attack',
  key: 'x',
  traits: { attacks: true, needsSight: true, bravesDanger: true, strikesFromHiding: true },
  subject: FOE,
  start: startSneaking,
  act: assault,
});
