import { defineOrder, type OrderKind } from '../bands/define-order.ts';
import { Style } from '../state/tables/order-codes.ts';

function take(style: Style): OrderKind['start'] {
  return (world, me) => {
    world.orders.style[world.creatures.orders[me]] = style;
  };
}

export const handWeapon = defineOrder({
  name: 'hand-weapon',
  says: 'Fight up close',
  key: 'c',
  slot: 'weapon',
  start: take(Style.Hand),
});

export const missileWeapon = defineOrder({
  name: 'missile-weapon',
  says: 'Throw weapons',
  key: 'm',
  slot: 'weapon',
  start: take(Style.Missile),
});
