import { encountersOf } from '../../../workers/sim/index.ts';

function drawEncounter(chance, kinds) {
  const isPerson = chance.oneIn(2);
  return {
    species: chance.pick(isPerson ? kinds.people : kinds.animals),
    ...(isPerson && { role: chance.pick(['neutral', 'hostile', 'thief']) }),
    count: chance.pick([1, 3, [2, 5]]),
    weight: chance.pick([0, 1, 5, { open: 2, woods: 1 }]),
    arrives: !chance.oneIn(4),
  };
}

/** The keys that a scenario and a change of settings share. */
export function drawBandRules(chance, kinds) {
  const own = () => Object.fromEntries(chance.several(1, 4, (index) => [`own-${index}`, drawEncounter(chance, kinds)]));
  return {
    bands: {
      pvp: chance.oneIn(2),
      offline: chance.pick(['safe', 'stay']),
      respawn: chance.pick([0, 2, 5]),
      upkeep: !chance.oneIn(3),
      growth: !chance.oneIn(3),
    },
    hoards: !chance.oneIn(5),
    encounters: chance.oneIn(2) ? own() : !chance.oneIn(4),
  };
}

export function drawEncounterCall(chance, world, band) {
  return { path: 'encounters', body: { band, encounter: chance.pick(encountersOf(world)).name } };
}
