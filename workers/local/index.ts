/** The entry of a bundle of its own, since the compiler can read only code that the build has marked. */

export { advance } from '../pool/advance.ts';
export { LONE_TASKS, READ_TASKS } from '../pool/tasks.ts';
export { Episodes } from '../training/episodes.ts';
export { LocalWorld } from './local-world.ts';
