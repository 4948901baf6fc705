import { isDeepStrictEqual } from 'node:util';
import { advance } from '../../workers/pool/advance.ts';
import { copyColumns, restoreWorld } from '../../workers/pool/saved.ts';
import { explainCreature } from '../../workers/queries/explain.ts';
import { axisOf } from '../../workers/shards/partition.ts';
import { allocateWorld, CELL_SHIFT, hashOfWorld, isBand, openWorld } from '../../workers/sim/index.ts';
import { STREAM_TASKS } from '../../workers/stream/tasks.ts';
import { cutIntoShards } from '../support/shards.ts';
import { soloCrew } from '../support/solo.ts';
import { Fault } from './checks/fault.ts';
import { checkOneHistory } from './checks/history.ts';

/**
 * The same world again, in shards whose count and borders keep changing, and whose messages are delayed, reordered and
 * repeated. A hash makes the coordinator load everyone, which would hide a creature that it forgot to load. So the hash
 * is compared seldom, and what the tick and a few questions return is compared every time.
 */
export class ShardedTwin {
  private world;
  private coordinator;
  private count;
  private readonly chance;
  private readonly reference;
  private readonly tally;

  constructor(reference, chance, tally) {
    this.reference = reference;
    this.chance = chance;
    this.tally = tally;
    this.openFrom(reference.world);
  }

  /** `wanted` is what the reference's tick returned. */
  follow(inputs, wanted) {
    const { world, chance } = this;
    if (chance.oneIn(25)) this.moveBorders();
    const result = advance(world, soloCrew(world), { ticks: 1, inputs, events: 'all' });
    for (const part of ['verdicts', 'events', 'news']) this.compare(part, result[part], wanted[part]);
    if (chance.oneIn(4)) this.ask();
    if (chance.oneIn(40)) this.judge();
    if (chance.oneIn(200)) this.openFrom(world);
    this.tally.add('ticks sharded', `${this.count} shards`);
  }

  judge() {
    checkOneHistory(this.world, this.reference.world);
  }

  private openFrom(source) {
    const columns = copyColumns(source, { part: 0, parts: 1 });
    this.world = openWorld(allocateWorld(source.plan, source.terrain));
    restoreWorld(this.world, soloCrew(this.world), { tick: source.tick, columns });
    this.count = this.chance.pick([1, 2, 2, 3, 5]);
    this.coordinator = cutIntoShards(this.world, this.count, (limit) => this.chance.below(limit)).coordinator;
    if (!this.chance.oneIn(4)) this.moveBorders();
  }

  /** Each goes beside some creature, so that it cuts through whatever is going on. */
  private moveBorders() {
    const { chance, reference } = this;
    const cellOf = (creature) => (((creature?.[axisOf(this.world)] ?? 0) * 256) >> CELL_SHIFT) + chance.below(2);
    const cells = Array.from({ length: this.count - 1 }, () => cellOf(chance.pick(reference.creatures)));
    this.coordinator.fixedBorders = cells.sort((a, b) => a - b).map((cell) => cell << CELL_SHIFT);
  }

  private ask() {
    const { chance, reference } = this;
    const { id = 0, x = 0, z = 0 } = chance.pick(reference.creatures) ?? {};
    const band = chance.below(reference.world.totals.bands[0] + 1);
    const fog = isBand(reference.world, band) ? band : null;
    const rect = [x - 500, z - 500, x + 500, z + 500];
    const [name, argument] = chance.pick([
      ['explainCreature', id],
      ['encodeJsonSnapshot', { rect, fog }],
      ['encodeTiles', [Math.floor(z / 4096) * this.world.tilesEast + Math.floor(x / 4096)]],
      ['encodeDensity', { grid: { origin: [0, 0], cellSize: 256, columns: 99, rows: 99 }, json: true }],
      ['estimateOdds', { attackers: [id], target: undefined, fog: null }],
      ['countBySquare', undefined],
      ['takeCensus', fog],
      ...(fog === null ? [] : ['reportBand', 'greet'].map((task) => [task, { band, fog: chance.pick([fog, null]) }])),
    ]);
    const read = { ...STREAM_TASKS, explainCreature }[name];
    // The reference has other squares.
    const answerOf = (world) =>
      name === 'countBySquare' ? read(world).living.reduce((a, b) => a + b) : read(world, argument);
    this.compare(name, answerOf(this.world), answerOf(reference.world));
  }

  private compare(what, ours, theirs) {
    if (isDeepStrictEqual(ours, theirs)) return;
    const [a, b] = [ours, theirs].map((value) => JSON.stringify(value));
    const at = Math.max(0, [...a].findIndex((letter, place) => letter !== b[place]) - 150);
    if (hashOfWorld(this.world) !== hashOfWorld(this.reference.world)) this.judge();
    throw new Fault('shards', `${what} is ${a.slice(at, at + 300)}, not ${b.slice(at, at + 300)}`);
  }
}
