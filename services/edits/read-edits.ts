import { type Static, type TProperties, type TSchema, Type } from 'typebox';
import type { World } from '../../workers/sim/index.ts';
import {
  type CreatureEdit,
  type Edit,
  encountersOf,
  fromDegrees,
  ROLE_NAMES,
  type SettingName,
  speciesOf,
  TURN,
  WHOLE,
} from '../../workers/sim/index.ts';
import { InputError } from '../input-error.ts';
import { readName } from '../scenario/creatures/creature-list.ts';
import { checkShape } from '../scenario/input/check-shape.ts';
import { keys, LENGTH, NAME, optional, RECT } from '../scenario/input/shapes.ts';
import type { Source } from '../scenario/input/source.ts';
import { suggest } from '../scenario/input/suggest.ts';
import { readWallHeight } from '../scenario/obstacles/walls.ts';
import { type Quantity, readPoint, readRect } from '../scenario/quantities.ts';
import { SCENARIO } from '../scenario/schema.ts';
import { type BandRuleFields, readBandRuleChanges, readSettingChanges } from '../scenario/settings.ts';
import { readBand } from './spawn.ts';

/** Turns what an admin, a game or a script asks for into edits. What is of the wrong shape throws an `InputError`. */

const { at, heading, health, role, name, band, owner } = SCENARIO.properties.creatures.items.properties;

export const CREATURE_FIELDS = keys(
  'the fields to change, such as {"at": [1000, 1000]}',
  optional({ at, heading, health, role, name, band, owner }),
);

export const NEW_WALL = keys('a wall, such as {"rect": [0, 0, 4, 100], "height": 12}', {
  rect: RECT,
  ...optional({ height: LENGTH }),
});

export const NEW_ENCOUNTER = keys('a band and an encounter, such as {"band": "red", "encounter": "thief"}', {
  band: NAME,
  encounter: NAME,
});

const { settings, bands, encounters, hoards } = SCENARIO.properties;
const { properties: settingShapes } = settings as unknown as { properties: TProperties };

export type SettingFields = Partial<Record<SettingName, Quantity>> & BandRuleFields;
export type CreatureFields = Static<typeof CREATURE_FIELDS>;
export type NewWall = Static<typeof NEW_WALL>;

export const SETTING_FIELDS = Type.Unsafe<SettingFields>({
  type: 'object',
  title: 'settings by name, such as {"sightRange": 400}',
  properties: { ...settingShapes, bands, encounters, hoards },
  additionalProperties: false,
});

/** A script may give a key the value `undefined`, which JSON cannot. */
function checkFields<Schema extends TSchema>(schema: Schema, source: Source): Static<Schema> {
  const given = Object.entries(checkShape(schema, source) as object).filter(([, value]) => value !== undefined);
  if (given.length === 0) source.place.fail(`there is nothing to change. Give ${Reflect.get(schema, 'title')}.`);
  return Object.fromEntries(given) as Static<Schema>;
}

export function readCreatureEdit(world: World, creature: number | string, source: Source): CreatureEdit {
  const { place } = source;
  const fields = checkFields(CREATURE_FIELDS, source);
  return {
    type: 'edit',
    creature,
    at: fields.at && readPoint(place.at('at'), fields.at, world.terrain),
    heading: fields.heading === undefined ? undefined : fromDegrees(fields.heading) & (TURN - 1),
    health: fields.health && Math.round(fields.health * WHOLE),
    name: fields.name && readName(fields.name, place),
    role: fields.role && ROLE_NAMES.indexOf(fields.role),
    band: fields.band === undefined ? undefined : readBand(world, fields.band, place.at('band')),
    owner: fields.owner,
  };
}

export function readNewWall(world: World, source: Source): Edit {
  const { place } = source;
  const { rect, height } = checkShape(NEW_WALL, source);
  const wall = { ...readRect(place.at('rect'), rect, world.terrain), height: readWallHeight(place, height) };
  return { type: 'add-wall', wall };
}

export function readWallRemoval(id: number | string): Edit {
  if (/^\d{1,15}$/.test(String(id))) return { type: 'remove-wall', wall: Number(id) };
  throw new InputError("A wall's id is a whole number, as given when the wall was added.");
}

export function readSettingsEdit(world: World, source: Source): Edit {
  const { place } = source;
  const { bands, encounters, hoards, ...settingFields } = checkFields(SETTING_FIELDS, source);
  return {
    type: 'settings',
    settings: readSettingChanges(settingFields, place),
    bandRules: readBandRuleChanges({ bands, encounters, hoards }, place, speciesOf(world)),
  };
}

export function readEncounterCall(world: World, source: Source): Edit {
  const { place } = source;
  const { band, encounter } = checkShape(NEW_ENCOUNTER, source);
  const names = encountersOf(world).map(({ name }) => name);
  if (!names.includes(encounter))
    place.at('encounter').fail(`there is no encounter "${encounter}". ${suggest(encounter, names)}`);
  return { type: 'encounter', band: readBand(world, band, place.at('band')), encounter };
}
