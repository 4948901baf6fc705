import { OWN_BRAINS } from './brains.ts';

const BRAINS = ['predator', 'stands-its-ground', 'keeps-its-distance', ...OWN_BRAINS];

/** Short lives and quick hunger, so that a few hundred ticks hold births and deaths of every cause. */
export function drawLife(chance) {
  const grownAt = chance.figure(0.02, 0.2);
  return {
    grownAt,
    lifespan: grownAt + chance.figureOrLimit(0.1, 2, [0.09, 199]),
    births: chance.figureOrLimit(5, 60, [0, 100]),
    crowd: chance.figureOrLimit(100, 5000, [0.01, 1_000_000]),
    hungryAfter: chance.figureOrLimit(2, 40, [1, 1_000_000]),
    starvesAfter: chance.figureOrLimit(2, 40, [1, 1_000_000]),
    herd: chance.pick([
      [1, 1],
      [2, 4],
      [4, 6],
      [8, 30],
      [1000, 1000],
    ]),
  };
}

export function drawBody(chance) {
  return {
    walk: chance.figureOrLimit(2, 12, [0.25, 60]),
    turnRate: chance.figureOrLimit(40, 500, [1, 2700]),
    hitPoints: chance.figureOrLimit(10, 300, [1, 10_000]),
    radius: chance.figureOrLimit(0.5, 6, [0.25, 20]),
    eye: chance.figureOrLimit(1, 12, [0.25, 50]),
    damage: chance.figureOrLimit(2, 60, [0, 10_000]),
    meat: chance.figureOrLimit(5, 300, [1, 100_000]),
    appetite: chance.figureOrLimit(2, 60, [1, 100_000]),
    altitude: chance.figureOrLimit(10, 100, [5, 1000]),
    safeDistance: chance.figureOrLimit(20, 250, [0, 5280]),
    direction: chance.below(360),
  };
}

/** `names` are the species that it may eat or tolerate. */
export function drawTemper(chance, names) {
  return { brain: chance.pick(BRAINS), diet: chance.some(names), tolerates: chance.some(names) };
}

export function drawAnimal(chance, names) {
  return { flies: chance.oneIn(4), ...drawTemper(chance, names), ...drawBody(chance), ...drawLife(chance) };
}
