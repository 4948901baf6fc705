/** Every brain. To add one, add its line. */

export { ally } from './ally.ts';
export { avatar } from './avatar.ts';
export { bandMember } from './band-member.ts';
export { byRole } from './by-role.ts';
export { captured } from './captured.ts';
export { guard } from './guard.ts';
export { hostile } from './hostile.ts';
export { keepsItsDistance } from './keeps-its-distance.ts';
export { neutral } from './neutral.ts';
export { predator } from './predator.ts';
export { standsItsGround } from './stands-its-ground.ts';
export { still } from './still.ts';
export { subdued } from './subdued.ts';
export { thief } from './thief.ts';
export { tracker } from './tracker.ts';
