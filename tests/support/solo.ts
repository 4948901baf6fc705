import { landOf } from '../../workers/pool/create.ts';
import { openWorld } from '../../workers/sim/open-world.ts';
import { allocateWorld } from '../../workers/sim/rules/state/tables/layout.ts';

/** Laid out on this thread, with nobody in it yet. */
export function emptyWorld(blueprint, takesShortcuts = true) {
  return openWorld(allocateWorld(blueprint.plan, landOf(blueprint)), takesShortcuts);
}

/** Does every job on this thread, in order. */
export function soloCrew(world) {
  return {
    share(phase) {
      for (let job = 0, jobs = phase.count(world); job < jobs; job++) phase.run(world, job);
    },
    alone: (step) => step(world),
  };
}
