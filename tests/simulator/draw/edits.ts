import { ANIMAL_ROLES, PEOPLE_ROLES } from '../../../workers/sim/index.ts';
import { drawBandRules } from './band-life.ts';
import { drawSettings } from './settings.ts';

function drawCreatureFields(chance, arena, { species, x, z }, member) {
  const role = chance.pick(species === 'human' ? PEOPLE_ROLES : ANIMAL_ROLES);
  const ties = { member: { band: member?.band } }[role] ?? (chance.oneIn(2) && { owner: member?.id });
  const fields = [
    {
      at: chance.oneIn(2)
        ? arena.pointNear(chance, [x, z], 30)
        : arena.pointNear(chance, arena.point(chance), chance.pick([0, 5000])),
    },
    { heading: chance.between(0, 359) },
    { health: chance.figure(0.01, 1) },
    { name: `named-${chance.below(4)}` },
    { role, ...(['member', 'companion', 'warrior', 'pet', 'captured'].includes(role) && ties) },
  ];
  return Object.assign({}, ...chance.shuffled(fields).slice(0, chance.between(1, 3)));
}

/** Most go up on somebody, or just beside. */
function drawWall(chance, arena, { x, z }) {
  const [west, north] = arena.pointNear(chance, [x - 6, z - 6], chance.pick([4, 30]));
  const [width, depth] = chance.shuffled([chance.between(1, 14), chance.pick([8, 40, 300, 6000])]);
  return { rect: [west - 1, north - 1, west + width, north + depth], height: chance.pick([1, 3, 12, 200]) };
}

/** A request that edits a creature, a wall or the settings. */
export function drawEdit(chance, arena, world, creatures, member, kinds) {
  const creature = chance.pick(creatures);
  const wall = chance.pick(
    world.terrain.walls.listIn({ x0: 0, z0: 0, x1: world.terrain.width, z1: world.terrain.depth }).slice(-4),
  );
  if (!creature || chance.oneIn(10)) {
    const settings = Object.fromEntries(chance.some(Object.entries(drawSettings(chance))));
    return { path: 'settings', body: { ...settings, ...drawBandRules(chance, kinds) } };
  }
  const path = `creatures/${creature.name ?? creature.id}`;
  if (wall && chance.oneIn(5)) return { method: 'DELETE', path: `walls/${wall.id}` };
  if (chance.oneIn(4)) return { path: 'walls', body: drawWall(chance, arena, creature) };
  if (chance.oneIn(4)) return { method: 'DELETE', path };
  return { method: 'PATCH', path, body: drawCreatureFields(chance, arena, creature, member) };
}
