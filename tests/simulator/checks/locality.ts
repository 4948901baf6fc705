import { FOOT } from '../../../workers/sim/engine/math/units.ts';
import { removeFromIndex } from '../../../workers/sim/engine/space/cell-index.ts';
import { haloOf } from '../../../workers/sim/halo.ts';
import {
  WORLD_WIDE_COLUMNS as KNOWN_TO_SHARDS,
  leadersOnBeat,
  rowsForSerialSteps,
  STEERING_COLUMNS,
} from '../../../workers/sim/index.ts';
import { openWorld } from '../../../workers/sim/open-world.ts';
import { forgetAllNeighbours } from '../../../workers/sim/rules/movement/neighbours.ts';
import { followEdits } from '../../../workers/sim/rules/state/editions.ts';
import { hashOfPart, hashRows } from '../../../workers/sim/rules/state/hash.ts';
import { speciesOf } from '../../../workers/sim/rules/state/species-list.ts';
import { Life } from '../../../workers/sim/rules/state/tables/codes.ts';
import { allocateWorld, TABLES } from '../../../workers/sim/rules/state/tables/layout.ts';
import { beginTick, endTick, PHASES } from '../../../workers/sim/tick.ts';
import { rowsWhere } from '../../support/rows.ts';
import { soloCrew } from '../../support/solo.ts';
import { Fault } from './fault.ts';
import { differencesOf } from './history.ts';

/** What is known of every creature, however far off. It changes only between ticks. */
export const WORLD_WIDE_COLUMNS = [...KNOWN_TO_SHARDS, 'nextInHerd'];
const HERD_COLUMN_NAMES = Object.keys(TABLES.herds);
const LEADERS_OWN = Object.keys(STEERING_COLUMNS);
const NOWHERE = -(2 ** 28);

const spares = new WeakMap();

/** `use` names the spare world that is overwritten. */
function copyOf(world, use) {
  if (!spares.has(world.plan)) spares.set(world.plan, {});
  const { heights, cover } = world.terrain;
  spares.get(world.plan)[use] ??= openWorld(allocateWorld(world.plan, { heights, cover }), false);
  const copy = Object.assign(spares.get(world.plan)[use], { shards: null });
  for (const table in TABLES) for (const column in TABLES[table]) copy[table][column].set(world[table][column]);
  followEdits(copy);
  return Object.assign(copy, { tick: world.tick, events: [] });
}

/** A copy that knows nothing of the creatures that `keeps` refuses, but what is world-wide. */
function partialCopyOf(world, use, keeps) {
  const copy = copyOf(world, use);
  const { creatures, herds } = copy;
  const absent = rowsWhere(world, (life) => life !== Life.Gone).filter((row) => !keeps(row));
  for (const row of absent) removeFromIndex(copy, row);
  for (const [name, { initial }] of Object.entries(TABLES.creatures)) {
    const unknown = { life: Life.Absent, x: NOWHERE, z: NOWHERE }[name] ?? initial;
    if (!WORLD_WIDE_COLUMNS.includes(name)) for (const row of absent) creatures[name][row] = unknown;
  }
  if (use === 'region')
    for (const row of absent.filter((row) => herds.leader[creatures.herd[row]] === row))
      for (const name of LEADERS_OWN) herds[name][creatures.herd[row]] = 1;
  forgetAllNeighbours(copy);
  return copy;
}

/** The rows that a part of the world would have to report for the steps between ticks. */
function reportedRows(world) {
  return new Set([...rowsForSerialSteps(world), ...leadersOnBeat(world, world.tick + 1)]);
}

function worldWideStateOf(world) {
  const herds = HERD_COLUMN_NAMES.filter((name) => !LEADERS_OWN.includes(name)).map((name) => [
    ...world.herds[name].subarray(0, world.totals.herds[0]),
  ]);
  return JSON.stringify([hashOfPart(world, (place) => place === null), herds]);
}

/** Runs a world-wide step on `whole`, and on a copy that has only the reported rows and those that inputs ask for. */
function checkWorldWideStep(whole, name, step) {
  const before = copyOf(whole, 'before');
  const known = reportedRows(whole);
  const original = { ...whole.directory };
  for (const [method, ask] of Object.entries(original))
    whole.directory[method] = (...question) => {
      const answer = ask(...question);
      for (const row of [answer].flat()) known.add(row);
      return answer;
    };
  // Only to hear which rows the steps ask for.
  const loadRows = (rows) => {
    for (const row of rows) known.add(row);
  };
  const loadLeaders = () => loadRows(leadersOnBeat(whole, whole.tick));
  const loadAll = () => loadRows(rowsWhere(whole, (life) => life !== Life.Gone));
  whole.shards = { loadRows, loadLeaders, loadAll, loadAreas() {}, loadReferrers() {} };
  whole.events = [];
  const result = JSON.stringify([step(whole), whole.events]);
  Object.assign(whole.directory, original);
  whole.shards = null;

  const part = partialCopyOf(before, 'reported', (row) => known.has(row));
  // So that it does not sort its rows either.
  part.shards = { loadRows() {}, loadLeaders() {}, loadAll() {}, loadAreas() {}, loadReferrers() {} };
  const isSameResult = JSON.stringify([step(part), part.events]) === result;
  const { id } = whole.creatures;
  const rowHashesOf = (world) =>
    hashRows(world, 'creatures', before.totals.rows[0])
      .filter((_, row) => known.has(row))
      .join();
  if (isSameResult && worldWideStateOf(part) === worldWideStateOf(whole) && rowHashesOf(part) === rowHashesOf(whole))
    return;
  const ids = new Set([...known].map((row) => String(id[row])));
  const differences = differencesOf(
    part,
    whole,
    (key) => !key.startsWith('creatures') || ids.has(key.split(' ').at(-1)),
  );
  throw new Fault('locality', `${name} reads a creature that is not reported to it. ${differences}`);
}

/**
 * Works out the next tick on copies of a world: whole, and with only a region and its halo. Throws if the region
 * differs, and otherwise returns how many creatures it has and how many were left out.
 */
export function checkLocality(world, inputs, { x0, z0, x1, z1 }, { halo = undefined, phases = PHASES } = {}) {
  const whole = copyOf(world, 'whole');
  const begin = (copy) => beginTick(copy, soloCrew(copy), inputs);
  checkWorldWideStep(whole, 'beginTick', begin);

  const margin = halo ?? haloOf(whole.settings, speciesOf(whole));
  const isWithin = (room) => (place) =>
    place !== null && Math.max(x0 - place.x, place.x - x1, z0 - place.z, place.z - z1) <= room;
  const placeIn = ({ x, z }, row) => ({ x: x[row], z: z[row] });
  const part = partialCopyOf(whole, 'region', (row) => isWithin(margin)(placeIn(whole.creatures, row)));
  // A missile outside the halo is put where it hits nothing, and is in no region.
  for (let missile = 0; missile < part.totals.missiles[0]; missile++)
    if (!isWithin(margin)(placeIn(part.missiles, missile))) part.missiles.y[missile] = NOWHERE;

  const worldWide = worldWideStateOf(whole);
  for (const copy of [whole, part]) for (const phase of phases) soloCrew(copy).share(phase);
  if (worldWideStateOf(whole) !== worldWide) throw new Fault('locality', 'a phase has changed world-wide state');
  const inside = rowsWhere(whole, (life) => life !== Life.Gone).filter((row) =>
    isWithin(0)(placeIn(whole.creatures, row)),
  );
  if (hashOfPart(part, isWithin(0)).join() !== hashOfPart(whole, isWithin(0)).join()) {
    const ids = new Set(inside.map((row) => String(whole.creatures.id[row])));
    const differences = differencesOf(
      part,
      whole,
      (key) => key.startsWith('creatures') && ids.has(key.split(' ').at(-1)),
    );
    throw new Fault('locality', `a region depends on what is beyond its halo. ${differences}`);
  }

  checkWorldWideStep(whole, 'endTick', (copy) => endTick(copy, soloCrew(copy)));
  return { inside: inside.length, absent: rowsWhere(part, (life) => life === Life.Absent).length };
}

/** Of any size up to 2,000 ft, around some creature. */
export function drawRegion(world, below) {
  const rows = rowsWhere(world, (life) => life !== Life.Gone);
  const row = rows[below(rows.length)];
  const [x, z] = [world.creatures.x[row] ?? 0, world.creatures.z[row] ?? 0];
  const side = () => below(1 + below(1000 * FOOT));
  return { x0: x - side(), z0: z - side(), x1: x + side(), z1: z + side() };
}
