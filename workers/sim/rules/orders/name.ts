import { defineOrder } from '../bands/define-order.ts';
import { giveNickname } from '../bands/nicknames.ts';
import { reject } from '../inputs/inputs.ts';
import { faultInText } from '../inputs/plain-text.ts';

const MAX_LENGTH = 32;

export const name = defineOrder({
  name: 'name',
  needsBand: true,
  atOnce(world, { name: given = '' }, party) {
    if (party.length !== 1) return reject('needs-one', 'Say who is to be named, in "to": one of the band.');
    const fault = faultInText(given, MAX_LENGTH);
    if (fault) return reject('bad-name', `A "name" ${fault}`);
    return giveNickname(world, party[0], given.trim()) ?? party;
  },
});
