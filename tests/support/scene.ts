import { blueprintOf, loadBlueprint } from '../../services/scenario/load.ts';
import { advance } from '../../workers/pool/advance.ts';
import { createWorld } from '../../workers/pool/create.ts';
import { reportOf } from '../../workers/queries/inspect.ts';
import { FOOT } from '../../workers/sim/engine/math/units.ts';
import { updateInIndex } from '../../workers/sim/engine/space/cell-index.ts';
import { NOBODY } from '../../workers/sim/engine/tables/table.ts';
import { die, recordDeath } from '../../workers/sim/rules/combat/death.ts';
import { forgetBounds } from '../../workers/sim/rules/movement/coasting.ts';
import { resetBoundsAround } from '../../workers/sim/rules/movement/neighbours.ts';
import { kindOf } from '../../workers/sim/rules/perception/kinds.ts';
import { wakeWatchersOf } from '../../workers/sim/rules/perception/watching.ts';
import { hashOfWorld } from '../../workers/sim/rules/state/hash.ts';
import { rowOf } from '../../workers/sim/rules/state/lookup.ts';
import { emptyWorld, soloCrew } from './solo.ts';

export const seconds = (count) => Math.round(count * 15);
export const apart = (a, b) => Math.hypot(a.x - b.x, a.z - b.z);
export const at = ([x, z]) => ({ x, z });

/** The real simulation on this thread, with every named creature's trace kept. */
export class Scene {
  world;
  crew;
  events = [];
  private traces = new Map();

  constructor(blueprint, shapeLand?) {
    this.world = emptyWorld(blueprint);
    this.crew = soloCrew(this.world);
    shapeLand?.(this.world.terrain);
    createWorld(this.world, this.crew, blueprint);
  }

  /** On flat ground, unless the scenario says otherwise. */
  static async of(scenario, overrides = {}) {
    return new Scene(await blueprintOf({ terrain: 'flat', ecology: false, ...scenario }, overrides));
  }

  static async shipped(name, overrides = {}) {
    return new Scene(await loadBlueprint(name, overrides));
  }

  /** On open ground whose height in feet is `heightAt(x, z)`, sampled every `cell` feet. */
  static async onGround(heightAt, scenario, cell = 50) {
    const blueprint = await blueprintOf({ terrain: 'flat', ecology: false, ...scenario });
    const { terrain } = blueprint.plan;
    const side = Math.ceil(terrain.width / FOOT / cell);
    terrain.heightGrid = { columns: side, rows: side, cellX: cell * FOOT, cellZ: cell * FOOT };
    terrain.heightScale = 16;
    return new Scene(blueprint, ({ heights }) => {
      for (let index = 0; index < heights.length; index++) {
        const feet = heightAt(((index % side) + 0.5) * cell, (Math.floor(index / side) + 0.5) * cell);
        heights[index] = Math.max(0, Math.min(0xffff, Math.round(feet * 16)));
      }
    });
  }

  step(ticks, inputs = []) {
    const result = advance(this.world, this.crew, { ticks, inputs, events: 'all', trace: true });
    this.events.push(...result.events);
    for (const line of result.trace) {
      if (!this.traces.has(line.name)) this.traces.set(line.name, []);
      this.traces.get(line.name).push(line);
    }
    return result;
  }

  run(ticks) {
    this.step(ticks);
    return this;
  }

  /** Returns whether it came true in time. */
  runUntil(isDone, maxTicks) {
    for (let count = 0; count < maxTicks && !isDone(); count++) this.step(1);
    return Boolean(isDone());
  }

  /** Gives an order to the first band, runs the tick that applies it, and returns the verdict. */
  order(order) {
    return this.step(1, [{ type: 'order', band: 0, to: 'all', ...order }]).verdicts[0];
  }

  get(name) {
    const me = this.row(name);
    return me === NOBODY ? null : reportOf(this.world, me);
  }

  row(name) {
    return rowOf(this.world, name);
  }

  /** The living members of a counted entry. */
  group(name) {
    const names = [...this.world.idByName.keys()].filter((full) => full.startsWith(`${name}-`));
    return names.map((full) => this.get(full)).filter((creature) => creature?.alive);
  }

  moveTo(name, [x, z]) {
    const { world } = this;
    const me = this.row(name);
    [world.creatures.x[me], world.creatures.z[me]] = [x * FOOT, z * FOOT];
    updateInIndex(world, me, kindOf(world, me));
    forgetBounds(world, me);
    resetBoundsAround(world, me);
    return this;
  }

  kill(name) {
    wakeWatchersOf(this.world, this.row(name));
    die(this.world, this.row(name));
    recordDeath(this.world, this.row(name), 'fight', NOBODY);
    return this;
  }

  trace(name) {
    return this.traces.get(name) ?? [];
  }

  /** The values that a field took, in order and without repeats. */
  story(name, field = 'action') {
    const values = this.trace(name).map((line) => line[field]);
    return values.filter((value, index) => index === 0 || value !== values[index - 1]);
  }

  eventsOf(kind, name?) {
    const id = name === undefined ? undefined : this.world.idByName.get(name);
    return this.events.filter((event) => event.kind === kind && (id === undefined || event.creature === id));
  }

  statuses(name) {
    return this.eventsOf('order', name).map(({ status }) => status);
  }

  get hash() {
    return hashOfWorld(this.world);
  }
}

export function centreOf(creatures) {
  const mean = (field) => creatures.reduce((sum, creature) => sum + creature[field], 0) / creatures.length;
  return { x: mean('x'), z: mean('z') };
}

/** Feet a second between two trace lines. */
export function speedOf(trace, from, to) {
  return (apart(trace[from], trace[to]) * 15) / (to - from);
}
