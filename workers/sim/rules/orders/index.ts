/** Every order and activity. To add one, add its line. */

export { give, refuse } from './activities/answer-thief.ts';
export { butcher } from './activities/butcher.ts';
export { capture } from './activities/capture.ts';
export { climb } from './activities/climb.ts';
export { feed } from './activities/feed.ts';
export { hire } from './activities/hire.ts';
export { recruit } from './activities/recruit.ts';
export { shelter } from './activities/shelter.ts';
export { stake } from './activities/stake.ts';
export { subdue } from './activities/subdue.ts';
export { talk } from './activities/talk.ts';
export { asYouWere } from './as-you-were.ts';
export { attackOrder } from './attack.ts';
export { designate } from './designate.ts';
export { follow } from './follow.ts';
export { goto } from './goto.ts';
export { keepDistance } from './keep-distance.ts';
export { lead } from './lead.ts';
export { name } from './name.ts';
export { runAway } from './run-away.ts';
export { signal } from './signal.ts';
export { noStealth, startStealth } from './stealth.ts';
export { stealthAttack } from './stealth-attack.ts';
export { wait } from './wait.ts';
export { handWeapon, missileWeapon } from './weapon.ts';
