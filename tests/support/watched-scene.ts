import { loadBlueprint } from '../../services/scenario/load.ts';
import { reportOf } from '../../workers/queries/inspect.ts';
import { Watchdog } from '../../workers/queries/watchdog.ts';
import { livingRows } from './invariants.ts';
import { Scene } from './scene.ts';

/** One of tests/rules/scenes. */
export async function sceneNamed(name, seed?) {
  const path = new URL(`../rules/scenes/${name}.yaml`, import.meta.url).pathname;
  return new Scene(await loadBlueprint(path, seed === undefined ? {} : { seed }));
}

/** Runs until `isDone` or for `ticks`, and returns the watchdog's alarms. */
export function watch(scene, ticks, isDone = () => false) {
  const watchdog = new Watchdog(scene.world);
  for (let count = 0; count < ticks && !isDone(); count++) {
    scene.run(1);
    watchdog.observe();
  }
  return watchdog.alarms;
}

export function living(scene, species) {
  return livingRows(scene.world)
    .map((row) => reportOf(scene.world, row))
    .filter((creature) => creature.species === species);
}

/** The receipts that have ended its orders. */
export function endings(scene, name) {
  return scene.eventsOf('order', name).filter(({ status }) => status === 'done' || status === 'failed');
}
