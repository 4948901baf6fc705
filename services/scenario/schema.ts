import { type Static, Type } from 'typebox';
import {
  ACTIVITY_NAMES,
  COVER_NAMES,
  ORDER_NAMES,
  ROLE_NAMES,
  SETTINGS,
  type Setting,
  SPECIES_BRAIN_NAMES,
  WEAPON_NAMES,
} from '../../workers/sim/index.ts';
import { BRAIN, BRAIN_NAME } from './brains/schema.ts';
import { GOAL } from './goal.ts';
import {
  ADDRESS,
  DURATION,
  FILE,
  HEADING,
  integerIn,
  keys,
  LENGTH,
  listOf,
  mapOf,
  NAME,
  numberIn,
  oneOf,
  optional,
  POINT,
  RECT,
  switchOr,
  textOr,
  YES_OR_NO,
} from './input/shapes.ts';
import { MAX_CREATURES, MAX_SEED, MAX_SQUARES } from './limits.ts';
import type { Quantity } from './quantities.ts';
import { TERRAIN } from './terrain/schema.ts';

export const FIGURES = ['human', 'horse', 'bison', 'mammoth', 'wolf', 'cat', 'bird', 'pterosaur'] as const;

const SPECIES_LIST = listOf('a list of species', NAME);

export const SPECIES = keys(
  'the fields of a species',
  optional({
    extends: NAME,
    brain: Type.String({
      title: `one of ${SPECIES_BRAIN_NAMES.join(', ')}, or of the world's own brains`,
      examples: SPECIES_BRAIN_NAMES,
    }),
    flies: YES_OR_NO,
    altitude: LENGTH,
    walk: LENGTH,
    turnRate: numberIn(1, 2700),
    hitPoints: numberIn(1, 10_000),
    radius: LENGTH,
    eye: LENGTH,
    damage: numberIn(0, 10_000),
    safeDistance: LENGTH,
    diet: SPECIES_LIST,
    tolerates: SPECIES_LIST,
    direction: HEADING,
    herd: listOf('the smallest and largest herd, such as [10, 30]', integerIn(1, 1000), 2),
    share: numberIn(0, 1000),
    meat: numberIn(1, 100_000),
    appetite: numberIn(1, 100_000),
    hungryAfter: DURATION,
    starvesAfter: DURATION,
    grownAt: numberIn(0.01, 100),
    lifespan: numberIn(0.1, 200),
    births: numberIn(0, 100),
    crowd: numberIn(0.01, 1_000_000),
    look: textOr(
      `a figure (${FIGURES.join(', ')}), or {figure, color}`,
      keys(
        '',
        optional({
          figure: oneOf(FIGURES),
          color: Type.String({ pattern: '^#[0-9a-fA-F]{6}$', title: 'a colour in quotes, such as "#8a5a2b"' }),
        }),
      ),
      `^(${FIGURES.join('|')})$`,
    ),
  }),
);

const CREATURE = keys('a creature, such as {species: bison, at: [1000, 1000]}', {
  species: NAME,
  at: POINT,
  ...optional({
    name: NAME,
    role: oneOf(ROLE_NAMES),
    band: NAME,
    owner: ADDRESS,
    home: POINT,
    post: POINT,
    altitude: LENGTH,
    weapons: listOf('a list of weapons, such as [club, spear]', oneOf([...WEAPON_NAMES, 'spears', 'rocks'])),
    sneak: YES_OR_NO,
    heading: HEADING,
    count: integerIn(1, MAX_CREATURES),
    spread: LENGTH,
    health: Type.Number({ exclusiveMinimum: 0, maximum: 1, title: 'a share above 0, up to 1' }),
    fatigue: numberIn(0, 1),
    hungry: YES_OR_NO,
    still: YES_OR_NO,
    dead: YES_OR_NO,
  }),
});

const ORDER = keys('an order, such as {tick: 0, band: red, do: goto, at: [100, 100]}', {
  band: NAME,
  do: oneOf(ORDER_NAMES),
  ...optional({
    tick: integerIn(0, 2 ** 30),
    to: Type.Unsafe<string | (string | number)[]>({
      type: ['string', 'array'],
      items: ADDRESS,
      title: '"all", or a list of names',
    }),
    at: POINT,
    target: ADDRESS,
    activity: oneOf(ACTIVITY_NAMES),
    sign: NAME,
    name: NAME,
    ray: keys('a ray, {from: [x, y, z], direction: [x, y, z]}', {
      from: listOf('[x, y, z]', LENGTH, 3),
      direction: listOf('[x, y, z]', numberIn(-1e9, 1e9), 3),
    }),
    onSignal: YES_OR_NO,
  }),
});

const ZONE = keys('a zone, such as {name: shrine, rect: [0, 0, 100, 100]}', {
  name: NAME,
  rect: RECT,
  ...optional({
    watch: listOf('a list of roles or species, such as [avatar, member]', NAME),
    onEnter: keys('a trigger, such as {once: true, spawn: [{species: bison, at: [100, 100]}]}', {
      spawn: listOf('a list of creatures', CREATURE),
      ...optional({ once: YES_OR_NO }),
    }),
  }),
});

function shapeOfSetting({ unit, min, max, about, value }: Setting) {
  const shape = {
    feet: LENGTH,
    seconds: DURATION,
    count: integerIn(min, max),
    degrees: numberIn(min, max),
    share: numberIn(min, max),
  };
  return { ...shape[unit], description: about, default: value };
}

const SETTING_CHANGES = Type.Unsafe<Record<string, Quantity>>({
  type: 'object',
  title: 'settings by name, such as {sightRange: 400}',
  properties: Object.fromEntries(Object.entries(SETTINGS).map(([name, setting]) => [name, shapeOfSetting(setting)])),
  additionalProperties: false,
});

const ECOLOGY_KEYS = keys(
  '',
  optional({ year: DURATION, capacity: integerIn(1, 2 * MAX_CREATURES), immigration: YES_OR_NO }),
);

const ECOLOGY = switchOr('true, false, or keys such as {year: 1h, immigration: true}', ECOLOGY_KEYS);

/** An empty set of keys counts as true. */
const SWITCH = switchOr('true or false', Type.Object({}, { maxProperties: 0 }));
const HEAD_COUNT = integerIn(1, 100);
const WEIGHT = integerIn(0, 1000);

const ENCOUNTER = keys(
  '',
  optional({
    species: NAME,
    role: oneOf(['wild', 'neutral', 'hostile', 'thief']),
    count: Type.Unsafe<number | number[]>({
      ...HEAD_COUNT,
      ...listOf('a whole number from 1 to 100, or the least and the most, such as [2, 4]', HEAD_COUNT, 2),
      type: ['integer', 'array'],
    }),
    weight: Type.Unsafe<number | Record<string, number>>({
      ...WEIGHT,
      ...keys(
        'a whole number from 0 to 1000, or one for each cover, such as {open: 1, woods: 3}',
        optional(Object.fromEntries(COVER_NAMES.map((cover) => [cover, WEIGHT]))),
      ),
      type: ['integer', 'object'],
    }),
    arrives: YES_OR_NO,
  }),
);

const ENCOUNTERS = switchOr(
  'true, false, or encounters by name, such as {thief: true, cats: {species: smilodon, count: 2}}',
  mapOf('', switchOr('true, false, or keys such as {species: smilodon, count: 2}', ENCOUNTER)),
);

export const SCENARIO = keys(
  'a scenario: keys such as seed, squares and creatures',
  optional({
    $schema: Type.String({ title: 'the address of a JSON Schema' }),
    version: Type.Literal(1, { title: '1, the only version that this release reads' }),
    intro: keys('what to watch, such as {says: Wolves hunt a herd.}', {
      says: Type.String({ minLength: 1, maxLength: 300, title: 'a line of up to 300 characters' }),
      ...optional({ view: RECT, follow: ADDRESS }),
    }),
    seed: integerIn(0, MAX_SEED),
    squares: listOf('map squares east by south, such as [2, 2]', integerIn(1, MAX_SQUARES), 2),
    terrain: TERRAIN,
    wildlife: integerIn(0, MAX_CREATURES),
    mix: mapOf('shares by species, such as {bison: 9, dire-wolf: 1}', numberIn(0, MAX_CREATURES)),
    ecology: ECOLOGY,
    bands: keys(
      'the rules for bands, such as {pvp: true}',
      optional({ pvp: YES_OR_NO, offline: oneOf(['safe', 'stay']), respawn: DURATION, upkeep: SWITCH, growth: SWITCH }),
    ),
    encounters: ENCOUNTERS,
    hoards: SWITCH,
    settings: SETTING_CHANGES,
    brains: { ...mapOf('brains by name', BRAIN), propertyNames: BRAIN_NAME },
    species: mapOf('species by name', textOr('the fields of a species, or the path of a file of them', SPECIES)),
    cover: listOf(
      'a list of patches',
      keys('a patch, such as {kind: woods, rect: [0, 0, 100, 100]}', {
        kind: oneOf(COVER_NAMES),
        rect: RECT,
      }),
    ),
    walls: listOf(
      'a list of walls',
      keys(
        'a wall, such as {rect: [0, 0, 4, 100], height: 12}',
        optional({ rect: RECT, map: FILE, at: POINT, cell: LENGTH, height: LENGTH }),
      ),
    ),
    creatures: listOf('a list of creatures', CREATURE),
    orders: listOf('a list of orders', ORDER),
    zones: listOf('a list of zones', ZONE),
    goal: GOAL,
  }),
);

export type Scenario = Static<typeof SCENARIO>;
export type SpeciesFields = Static<typeof SPECIES>;
export type CreatureEntry = Static<typeof CREATURE>;
export type OrderEntry = Static<typeof ORDER>;

export type ZoneEntry = Static<typeof ZONE>;

export type EncounterFields = Static<typeof ENCOUNTER>;
