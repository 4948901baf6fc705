import { GAME, ROLE_NAMES } from '../../../workers/sim/index.ts';
import { drawCreatures } from './creatures.ts';
import { drawOrder } from './orders.ts';

export function drawZones(chance, arena, kinds) {
  return chance.several(1, 4, (index) => ({
    name: `zone-${index}`,
    rect: arena.rect(chance, chance.figure(5, arena.side), chance.figure(5, arena.side)),
    watch: ['avatar', ...chance.some([...ROLE_NAMES, ...kinds.animals])],
    onEnter: { once: true, spawn: [drawCreatures(chance, arena, kinds, { at: arena.point(chance) }, 'guard')] },
  }));
}

function drawBody(chance, arena, { id, x, z }) {
  return {
    id,
    at: chance.oneIn(40) ? arena.point(chance) : arena.pointNear(chance, [x, z], chance.pick([0, 0.5, 3])),
    ...(chance.oneIn(2) && { heading: chance.figure(-360, 360) }),
    ...(chance.oneIn(10) && { sneak: chance.oneIn(2) }),
  };
}

/** What a game sends before one tick: the bodies of a `move`, and its strikes and orders as inputs. */
export function drawGameTurn(chance, arena, creatures) {
  const living = creatures.filter(({ alive }) => alive);
  const avatars = living.filter(({ role }) => role === 'avatar');
  const inputs = [];
  if (avatars.length > 0 && chance.oneIn(15)) {
    const [by, target] = [chance.pick(avatars).id, chance.pick(creatures).id];
    inputs.push({ type: 'strike', band: GAME, by, target, damage: chance.figureOrLimit(0, 40, [0, 10_000]) });
  }
  if (living.length > 0 && chance.oneIn(5))
    inputs.push({ type: 'order', band: GAME, ...drawOrder(chance, arena, creatures, chance.pick(living).band) });
  return { bodies: chance.some(avatars).map((avatar) => drawBody(chance, arena, avatar)), inputs };
}
