import { defineOrder } from '../bands/define-order.ts';
import { FOE } from '../bands/subjects.ts';
import { assault } from '../decisions/actions/assault.ts';
import { Sneak } from '../state/tables/codes.ts';

export const attackOrder = defineOrder({
  name: 'attack',
  says: 'Attack',
  key: 'a',
  traits: { attacks: true, needsSight: true, bravesDanger: true },
  subject: FOE,
  start(world, me) {
    world.creatures.sneak[me] = Sneak.Off;
  },
  act: assault,
});
