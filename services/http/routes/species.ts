import {
  BRAIN_NAMES,
  FOOT,
  POINT,
  type SpeciesPlan,
  TICKS_PER_SECOND,
  toDegrees,
  WHOLE,
} from '../../../workers/sim/index.ts';

const toHundredths = (value: number) => Math.round(value * 100) / 100;

/** A species as the simulation runs it, turned back into feet, seconds and degrees. */
export function describeSpecies({ name, look, figures, diet, tolerates, dataBrain }: SpeciesPlan, all: SpeciesPlan[]) {
  return {
    name,
    brain: dataBrain ?? BRAIN_NAMES[figures.brain],
    flies: figures.flies === 1,
    altitude: figures.flies === 1 ? toHundredths(figures.altitude / FOOT) : null,
    walk: toHundredths((figures.walk * TICKS_PER_SECOND) / FOOT),
    turnRate: Math.round(toDegrees(figures.turnRate * TICKS_PER_SECOND)),
    hitPoints: figures.hitPoints / POINT,
    radius: toHundredths(figures.radius / FOOT),
    damage: figures.damage / POINT,
    safeDistance: toHundredths(figures.safeDistance / FOOT),
    direction: toHundredths(toDegrees(figures.direction)),
    meat: figures.meat / POINT,
    appetite: figures.appetite / POINT,
    hungryAfter: toHundredths(figures.hungryAfter / TICKS_PER_SECOND),
    starvesAfter: toHundredths(figures.starvesAfter / TICKS_PER_SECOND),
    grownAt: figures.grownAt / WHOLE,
    lifespan: figures.lifespan / WHOLE,
    births: figures.births / WHOLE,
    crowd: figures.crowd / WHOLE,
    herd: [figures.herdMin, figures.herdMax],
    diet: diet.map((index) => all[index].name),
    tolerates: tolerates.map((index) => all[index].name),
    look,
  };
}
