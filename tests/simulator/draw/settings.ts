import { clamp } from '../../../workers/sim/engine/math/units.ts';
import { SETTINGS } from '../../../workers/sim/rules/state/settings.ts';

/** Whatever takes minutes by default is over in seconds. */
const HURRIED = {
  lifePeriod: 1,
  rotTime: 5,
  firstBirth: 0,
  immigrationPeriod: 4,
  lowShare: 0.8,
  grazeMin: 1,
  grazeMax: 4,
  mealTime: 3,
  campTime: 1,
  hireTime: 6,
  subduedTime: 10,
  demandTime: 4,
  paidTime: 4,
  startingMeat: 300,
  butcherTime: 0.5,
  talkTime: 0.4,
  captureTime: 0.4,
  feedTime: 0.4,
  climbTime: 0.4,
  tameMeals: 1,
  leanToHealTime: 5,
  shelterHealTime: 3,
  signPeriod: 1,
  encounterPeriod: 6,
  hoardRefillTime: 6,
  hoardLife: 3,
  lootTime: 0.4,
  campBuildTime: 0.4,
  campHealTime: 3,
  mealPeriod: 2,
  growthPeriod: 1,
  growthPrice: 30,
};

function drawSetting(chance, { unit, value, min, max }) {
  const drawn = chance.oneIn(3) ? chance.pick([min, max]) : clamp(value * chance.figure(0.2, 3), min, max);
  return unit === 'count' ? Math.round(drawn) : drawn;
}

export function drawSettings(chance) {
  const changed = chance.shuffled(Object.entries(SETTINGS)).slice(0, chance.pick([0, 0, 4, 12, 40]));
  const settings = {
    ...HURRIED,
    ...Object.fromEntries(changed.map(([name, setting]) => [name, drawSetting(chance, setting)])),
  };
  return { ...settings, grazeMax: Math.max(settings.grazeMin, settings.grazeMax) };
}
