import {
  type BandRules,
  SETTINGS,
  type SettingName,
  type Settings,
  type SpeciesPlan,
  settingsWith,
  TICKS_PER_SECOND,
} from '../../workers/sim/index.ts';
import { readEncounters } from './encounters.ts';
import type { Place } from './input/source.ts';
import { feetOf, type Quantity, secondsOf, within } from './quantities.ts';
import type { Scenario } from './schema.ts';
/** Only those that are given, in the simulation's units. */
export function readSettingChanges(given: Scenario['settings'] = {}, place: Place): Partial<Settings> {
  const changes = Object.entries(given).map(([name, value]) => {
    const { unit, min, max } = SETTINGS[name as SettingName];
    if (unit === 'feet') return [name, within(place.at(name), feetOf(value), min, max, 'ft')];
    // A tick is 0.0666… seconds, so 0.066 is accepted as one.
    const lowest = Math.floor(1000 * min) / 1000;
    return [name, unit === 'seconds' ? within(place.at(name), secondsOf(value), lowest, max, 's') : value];
  });
  const all = Object.entries(settingsWith(Object.fromEntries(changes)));
  return Object.fromEntries(all.filter(([name]) => Object.hasOwn(given, name)));
}

export function readSettings(given: Scenario['settings'], place: Place): Settings {
  const settings = { ...settingsWith({}), ...readSettingChanges(given, place) };
  if (settings.grazeMin > settings.grazeMax) place.fail('grazeMin is longer than grazeMax. Raise grazeMax too.');
  return settings;
}

export type BandRuleFields = Pick<Scenario, 'bands' | 'encounters' | 'hoards'>;

/** Only those that are given. `place` is the root of the scenario or the request. */
export function readBandRuleChanges(
  { bands: { pvp, offline, respawn, upkeep, growth } = {}, encounters, hoards }: BandRuleFields,
  place: Place,
  species: SpeciesPlan[],
): Partial<BandRules> {
  const ticksOf = (wait: Quantity) =>
    Math.round(within(place.at('bands', 'respawn'), secondsOf(wait), 0, 1_000_000, 's') * TICKS_PER_SECOND);
  return {
    ...(pvp !== undefined && { pvp }),
    ...(offline !== undefined && { camps: offline === 'safe' }),
    ...(respawn !== undefined && { respawn: ticksOf(respawn) }),
    ...(upkeep !== undefined && { upkeep: upkeep !== false }),
    ...(growth !== undefined && { growth: growth !== false }),
    ...(hoards !== undefined && { hoards: hoards !== false }),
    ...(encounters !== undefined && { encounters: readEncounters(encounters, place.at('encounters'), species) }),
  };
}

export function readBandRules(given: BandRuleFields, place: Place, species: SpeciesPlan[]): BandRules {
  return { pvp: false, camps: true, respawn: 60 * TICKS_PER_SECOND, ...readBandRuleChanges(given, place, species) };
}
