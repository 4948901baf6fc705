import { ROLE_NAMES, WEAPON_NAMES } from '../../../workers/sim/rules/state/tables/codes.ts';

const ANIMAL_ROLES = ['wild', 'pet', 'subdued', 'captured'];
const OWNED_ROLES = ['companion', 'warrior', 'pet', 'captured'];

/**
 * An entry of a scenario's `creatures`, which is also the body of a spawn. `kinds` has the names of the `people`,
 * `animals` and `fliers`, and `member` is a living band member's `address`, `band` and place.
 */
export function drawCreatures(chance, arena, kinds, member, role = chance.pick(ROLE_NAMES)) {
  const isAnimal = ANIMAL_ROLES.includes(role) || ((role === 'guard' || role === 'avatar') && chance.oneIn(2));
  const species = chance.pick(isAnimal ? kinds.animals : kinds.people);
  const isOwned = OWNED_ROLES.includes(role) && (role !== 'captured' || chance.oneIn(2));
  const isNear = isOwned || (role !== 'wild' && chance.oneIn(2));
  const at = isNear ? arena.pointNear(chance, member.at, 40) : arena.point(chance);
  return {
    species,
    role,
    at,
    count: chance.between(1, role === 'wild' ? 14 : 3),
    ...(isOwned && { owner: member.address }),
    ...(role === 'member' && { band: member.band, sneak: chance.oneIn(3) }),
    ...(role === 'neutral' && chance.oneIn(2) && { home: arena.pointNear(chance, at, 60) }),
    ...(role === 'guard' && chance.oneIn(2) && { post: arena.pointNear(chance, at, 60) }),
    ...(!isAnimal && chance.oneIn(2) && { weapons: chance.some(WEAPON_NAMES) }),
    ...(kinds.fliers.includes(species) && chance.oneIn(2) && { altitude: chance.figureOrLimit(1, 100, [5280]) }),
    ...(chance.oneIn(2) && { spread: chance.between(0, 40) }),
    ...(chance.oneIn(4) && { health: chance.figure(0.01, 1) }),
    ...(chance.oneIn(6) && { fatigue: chance.figureOrLimit(0, 1, [1]) }),
    hungry: chance.oneIn(2),
    still: chance.oneIn(20),
    dead: chance.oneIn(15),
  };
}
