import { landOf } from '../../workers/create.ts';
import { allocateWorld } from '../../workers/sim/rules/state/layout.ts';
import { openWorld } from '../../workers/sim/rules/state/world.ts';

/** Laid out on this thread, with nobody in it yet. */
export function emptyWorld(blueprint) {
  return openWorld(allocateWorld(blueprint.plan, landOf(blueprint)));
}

/** Does every job on this thread, in order. */
export function soloCrew(world) {
  return {
    share(phase, jobs) {
      for (let job = 0; job < jobs; job++) phase(world, job);
    },
    alone: (step) => step(world),
  };
}
