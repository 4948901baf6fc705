import { MoveQueue } from '../../services/host/move-queue.ts';

export const hero = (at, more = {}) => ({ name: 'hero', species: 'human', role: 'avatar', at, ...more });

/** What the server would make of a `move` message. */
export function moveOf({ world }, ...bodies) {
  const queue = new MoveQueue(world);
  queue.add(bodies);
  return queue.take()[0];
}

/** Moves a scene's hero to a point on two ticks of every three, at `speed` feet a second, for as long as it lives. */
export function walk(scene, [toX, toZ], speed) {
  const { x, z } = scene.get('hero');
  const ticks = Math.ceil((15 * Math.hypot(toX - x, toZ - z)) / speed);
  for (let tick = 1; tick <= ticks && scene.get('hero').alive; tick++) {
    const at = [x + ((toX - x) * tick) / ticks, z + ((toZ - z) * tick) / ticks];
    scene.step(1, tick % 3 === 0 && tick < ticks ? [] : [moveOf(scene, { id: 'hero', at })]);
  }
}
