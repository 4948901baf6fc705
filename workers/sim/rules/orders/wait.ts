import { defineOrder } from '../bands/define-order.ts';

export const wait = defineOrder({
  name: 'wait',
  says: 'Wait here',
  key: 'w',
  becomes: 'goto',
});
