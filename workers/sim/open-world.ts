import { mixWide } from './engine/math/random.ts';
import { countAlong } from './engine/math/units.ts';
import { findInRect } from './engine/space/nearby.ts';
import { CELL_SHIFT, TILE_SHIFT } from './engine/space/space.ts';
import { deepFrozen } from './engine/tables/codes.ts';
import { openTable } from './engine/tables/table.ts';
import { COVER_NAMES } from './engine/terrain/cover-kinds.ts';
import { openTerrain } from './engine/terrain/terrain.ts';
import { ORDERS } from './rules/bands/order-list.ts';
import { loadBrains } from './rules/data-brains/build.ts';
import { BRAIN_NAMES, BRAINS, RULE_NAMES } from './rules/decisions/brain-list.ts';
import { avatarsOf } from './rules/game/avatars.ts';
import { areaAround } from './rules/perception/kinds.ts';
import { CAUSES } from './rules/population/ledger.ts';
import { referrersOf, rowOf, sideOf } from './rules/state/lookup.ts';
import { REQUEST_NAMES } from './rules/state/requests.ts';
import type { Rulebook } from './rules/state/rulebook.ts';
import { openSettings } from './rules/state/settings.ts';
import { parseWithNames, stringifyWithNames } from './rules/state/stored-names.ts';
import { ACTION_WORDS, ROLE_NAMES } from './rules/state/tables/codes.ts';
import { mapTables, TABLES, type WorldMemory } from './rules/state/tables/layout.ts';
import { OUTCOME_NAMES } from './rules/state/tables/order-codes.ts';
import type { Area, Tables, World } from './rules/state/world.ts';

export const ACTIONS: Record<string, string> = Object.assign(
  {},
  ACTION_WORDS,
  ...ORDERS.map(({ action, doing }) => doing && { [action]: doing }),
);
export const ACTION_NAMES = Object.keys(ACTIONS);

export const RULEBOOK: Rulebook = deepFrozen({
  names: {
    action: ACTION_NAMES,
    brain: BRAIN_NAMES,
    cause: ['none', ...CAUSES],
    cover: COVER_NAMES,
    order: ORDERS.map(({ name }) => name),
    outcome: OUTCOME_NAMES,
    request: REQUEST_NAMES,
    role: ROLE_NAMES,
    rule: RULE_NAMES,
  },
  brains: BRAINS.map(({ traits }) => traits),
  brainOfRole: ROLE_NAMES.map((role) => BRAINS.findIndex(({ roles }) => roles.includes(role))),
  stillBrain: BRAINS.findIndex(({ traits, roles }) => traits.isStill && roles.length === 0),
  orders: ORDERS.map(({ traits, action }) => ({ ...traits, action: ACTION_NAMES.indexOf(action) })),
});

function listWithin(world: World, area: Area): number[] {
  world.shards?.loadAreas([area]);
  const count = findInRect(world, area.x0, area.z0, area.x1, area.z1, area.kinds);
  // Spreading a typed array is many times slower.
  const rows: number[] = [];
  for (let index = 0; index < count; index++) rows.push(world.found[index]);
  return rows;
}

export function openWorld(memory: WorldMemory, takesShortcuts = true): World {
  const { plan } = memory;
  const tables = mapTables(plan, (name, rows) =>
    openTable(TABLES[name], rows, memory.tables[name]),
  ) as unknown as Tables;
  const world: World = {
    ...tables,
    rulebook: RULEBOOK,
    brainPlans: [],
    dataBrains: [],
    directory: {
      sideOf: (band) => sideOf(opened, band),
      rowOf: (address) => rowOf(opened, address),
      referrersOf: (me) => referrersOf(opened, me),
      around: (x, z, range, kinds) => listWithin(opened, areaAround(x, z, range, kinds)),
      within: ({ x0, z0, x1, z1 }, kinds) => listWithin(opened, { x0, z0, x1, z1, kinds }),
      avatars: () => avatarsOf(opened),
    },
    plan,
    terrain: openTerrain(plan.terrain, memory.terrain, tables),
    settings: openSettings(plan.settings),
    bandRules: { ...plan.bandRules },
    editions: { rules: 0, names: 0 },
    takesShortcuts,
    seedHash: mixWide(0, plan.seed),
    cellsEast: countAlong(plan.terrain.width, CELL_SHIFT),
    cellsSouth: countAlong(plan.terrain.depth, CELL_SHIFT),
    tilesEast: countAlong(plan.terrain.width, TILE_SHIFT),
    tilesSouth: countAlong(plan.terrain.depth, TILE_SHIFT),
    idByName: new Map(plan.names),
    nameById: new Map(plan.names.map(([name, id]) => [id, name])),
    found: new Int32Array(plan.capacity + 1),
    tick: tables.totals.tick[0],
    events: null,
    shards: null,
  };
  // Built key by key, the object would be a dictionary to V8; made from entries, it has a fixed shape.
  const opened = Object.fromEntries(Object.entries(world)) as unknown as World;
  loadBrains(opened, plan.brains);
  return opened;
}

/** A plan or an input as it is stored, with names in place of codes. */
export function toStoredJson(value: unknown): string {
  return stringifyWithNames(RULEBOOK.names, value);
}

export function fromStoredJson<Value>(text: string): Value {
  return parseWithNames(RULEBOOK.names, text);
}
