import { FAR } from '../../engine/math/units.ts';
import { NOBODY } from '../../engine/tables/table.ts';
import { reject, type SpeciesInput, type Verdict } from '../inputs/inputs.ts';
import { wholeHitPoints } from '../life/age.ts';
import { forgetAllNeighbours } from '../movement/neighbours.ts';
import { strideOf } from '../movement/speeds.ts';
import { SLACK } from '../movement/steering.ts';
import { Kind, kindOfSpecies } from '../perception/kinds.ts';
import { flies, traitsOf } from '../perception/sides.ts';
import { brainPlanOf } from '../state/brain-plans.ts';
import { wake } from '../state/due.ts';
import { replaceSpeciesList, speciesOf } from '../state/species-list.ts';
import { codeOf } from '../state/stored-names.ts';
import { Flag, Gait, Life, Role, Rule } from '../state/tables/codes.ts';
import type { Creature } from '../state/tables/creatures.ts';
import { MAX_SPECIES, pairOf, type SpeciesFigures, type SpeciesPlan } from '../state/tables/species.ts';
import type { World } from '../state/world.ts';

/** Serial. Fills the species tables, when a world is made and when an admin changes them. */

function writeFigures(world: World, list: SpeciesPlan[]): void {
  const { species, relations } = world;
  relations.eats.fill(0);
  relations.tolerates.fill(0);
  list.forEach(({ figures, diet, tolerates }, index) => {
    for (const name of Object.keys(figures) as (keyof SpeciesFigures)[]) species[name][index] = figures[name];
    for (const other of diet) relations.eats[pairOf(index, other)] = 1;
    for (const other of tolerates) relations.tolerates[pairOf(index, other)] = 1;
  });
  world.totals.species[0] = list.length;
  deriveFromSpecies(world);
}

export function initializeSpecies(world: World): void {
  writeFigures(world, world.plan.species);
}

export function longestStrideOf(world: World, species: number): number {
  return Math.max(strideOf(world, species, Gait.Run), strideOf(world, species, Gait.Sprint));
}

/** This tick's pace was chosen in the last, and the safe bounds allow for no step beyond the new figures. */
export function limitMatchedPace(world: World, me: Creature): void {
  const { matchedPace, species } = world.creatures;
  matchedPace[me] = Math.min(matchedPace[me], longestStrideOf(world, species[me]));
}

export function deriveFromSpecies(world: World): void {
  const { species, relations, totals } = world;
  const count = totals.species[0];
  totals.widestRadius[0] = totals.fastestStep[0] = totals.calmStep[0] = 0;
  for (let me = 0; me < count; me++) {
    species.heeds[me] = Kind.WithRole;
    species.dataBrain[me] = world.brainPlans.findIndex(({ name }) => name === speciesOf(world)[me].dataBrain);

    for (let other = 0; other < count; other++) {
      const [mine, theirs] = [pairOf(me, other), pairOf(other, me)];
      const atPeace = me === other || (relations.tolerates[mine] & relations.tolerates[theirs]) === 1;
      if (!atPeace || (relations.eats[mine] | relations.eats[theirs]) === 1)
        species.heeds[me] |= kindOfSpecies(world, other);
    }
    totals.widestRadius[0] = Math.max(totals.widestRadius[0], species.radius[me]);
    if (species.flies[me] === 1) continue;
    const longest = Math.max(longestStrideOf(world, me), world.settings.easeStep);
    totals.fastestStep[0] = Math.max(totals.fastestStep[0], longest + SLACK);
    totals.calmStep[0] = Math.max(totals.calmStep[0], species.walk[me] + SLACK);
  }
}

/** The living keep their share of health, and whatever was worked out from the old figures is forgotten. */
function applySpeciesChange(world: World, me: Creature, before: SpeciesFigures): void {
  const { creatures, species: now } = world;
  const species = creatures.species[me];
  wake(world, me);
  creatures.hitPoints[me] = Math.ceil((creatures.hitPoints[me] * now.hitPoints[species]) / before.hitPoints);
  creatures.hitPoints[me] = Math.min(creatures.hitPoints[me], wholeHitPoints(world, me));
  creatures.hunger[me] = Math.min(
    FAR,
    Math.floor((creatures.hunger[me] * now.hungryAfter[species]) / before.hungryAfter),
  );
  limitMatchedPace(world, me);
  if (now.radius[species] > before.radius && !flies(world, me)) {
    creatures.flags[me] |= Flag.Crowded;
    creatures.overlappedAt[me] = world.tick;
  }
  if (creatures.role[me] !== Role.Wild || traitsOf(world, me).isStill || now.brain[species] === before.brain) return;
  creatures.brain[me] = now.brain[species];
  creatures.flags[me] &= ~Flag.Hunting;
  creatures.meal[me] = NOBODY;
  creatures.hunger[me] = 0;
}

/** A carcass rots by its species' meat, so it keeps its share of that, and with it the time that it has left. */
function applySpeciesChangeToCarcass(world: World, me: Creature, before: SpeciesFigures): void {
  const { meat, species } = world.creatures;
  meat[me] = Math.ceil((meat[me] * world.species.meat[species[me]]) / before.meat);
}

/** A line of another brain may have the same name or place, and mean something else by it. */
function forgetLine(world: World, me: Creature): void {
  const { rule, line, pointLine } = world.creatures;
  rule[me] = Rule.None;
  line[me] = pointLine[me] = 0;
}

/** With the traits that its brain has now, which may have changed since the list was worked out. */
function withPresentTraits(world: World, species: SpeciesPlan): SpeciesPlan {
  const plan = brainPlanOf(world.brainPlans, species);
  if (!plan) return species;
  return { ...species, figures: { ...species.figures, brain: codeOf(world.rulebook.names, 'brain', plan.like) } };
}

/** `replaced` is the name of a brain that has just been written afresh. */
export function retuneSpecies(world: World, input: SpeciesInput, replaced: string | null = null): Verdict {
  const after = input.species.map((species) => withPresentTraits(world, species));
  const { life, species, groundRoom, firmBeyond } = world.creatures;
  const before = speciesOf(world);
  if (after.length > MAX_SPECIES || before.some(({ name }, index) => after[index]?.name !== name))
    return reject('stale', 'The species have changed meanwhile. Send it again.');
  world.shards?.loadAll('to change');
  replaceSpeciesList(world, after);
  writeFigures(world, after);
  const hasNewLines = before.map(
    ({ dataBrain }, index) => dataBrain === replaced || dataBrain !== after[index].dataBrain,
  );
  const rows = world.totals.rows[0];
  for (let me = 0; me < rows; me++) {
    if (life[me] === Life.Alive && world.creatures.role[me] === Role.Wild && hasNewLines[species[me]])
      forgetLine(world, me);
    if (life[me] === Life.Alive) applySpeciesChange(world, me, before[species[me]].figures);
    else if (life[me] === Life.Carcass) applySpeciesChangeToCarcass(world, me, before[species[me]].figures);
  }
  groundRoom.fill(0, 0, rows);
  firmBeyond.fill(0, 0, rows);
  forgetAllNeighbours(world);
  return { status: 'accepted', order: 0, creatures: [] };
}
