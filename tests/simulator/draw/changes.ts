import { surroundingsOf } from '../../../services/scenario/brains/read.ts';
import { namesOfBands } from '../../../workers/sim/index.ts';
import { BRAINS } from '../../../workers/sim/rules/decisions/brain-list.ts';
import { speciesOf } from '../../../workers/sim/rules/state/species-list.ts';
import { drawEncounterCall } from './band-life.ts';
import { drawBrain, OWN_BRAINS } from './brains.ts';
import { drawCreatures } from './creatures.ts';
import { drawEdit } from './edits.ts';
import { drawAnimal, drawBody, drawLife, drawTemper } from './species.ts';

function kindsOf(world) {
  const namesWhere = (holds) => speciesOf(world).flatMap(({ name, figures }) => (holds(figures) ? [name] : []));
  return {
    people: namesWhere(({ brain }) => BRAINS[brain].traits.isPerson),
    animals: namesWhere(({ brain }) => !BRAINS[brain].traits.isPerson),
    fliers: namesWhere(({ flies }) => flies === 1),
  };
}

function drawSpeciesChange(chance, { people, animals }, tick) {
  const names = [...people, ...animals];
  if (chance.oneIn(4)) return { path: `species/novel-${tick}`, body: drawAnimal(chance, names) };
  const name = chance.pick(names);
  const body = {
    ...Object.fromEntries(chance.some(Object.entries(drawBody(chance)))),
    ...(chance.oneIn(3) && drawLife(chance)),
    ...(animals.includes(name) && chance.oneIn(3) && drawTemper(chance, names)),
  };
  return { path: `species/${name}`, body };
}

/** An admin's request: a path under /api/admin, a body, and a method unless that is POST. Only the state of the world can make it fail. */
export function drawChange(chance, arena, world, creatures, bandsInUse = []) {
  const kinds = kindsOf(world);
  const member = chance.pick(creatures.filter(({ alive, role }) => alive && role === 'member'));
  if (chance.oneIn(2)) return drawEdit(chance, arena, world, creatures, member, kinds);
  if (member && chance.oneIn(5)) return drawEncounterCall(chance, world, member.band);
  if (chance.oneIn(8))
    return {
      path: `brains/${chance.pick(OWN_BRAINS)}`,
      body: drawBrain(chance, arena, surroundingsOf(world)),
    };
  if (chance.oneIn(4)) return drawSpeciesChange(chance, kinds, world.tick);
  // Only bands that were made in the run, since the draws rely on "red".
  const removable = namesOfBands(world).filter((name) => name.startsWith('band-') && !bandsInUse.includes(name));
  if (removable.length > 0 && chance.oneIn(6)) return { method: 'DELETE', path: `bands/${chance.pick(removable)}` };
  if (!member || chance.oneIn(8)) {
    const site = chance.pick([{}, { near: 'red' }, { at: arena.point(chance) }]);
    return { path: 'bands', body: { name: `band-${world.tick}`, members: chance.between(1, 10), ...site } };
  }
  const { id, band, x, z } = member;
  const entry = drawCreatures(chance, arena, kinds, { address: id, band, at: [x, z] });
  return { path: 'spawn', body: { ...entry, ...(chance.oneIn(3) && { name: `spawn-${chance.below(8)}` }) } };
}
