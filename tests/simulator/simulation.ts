import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { WorldStore } from '../../services/store/sqlite/world-store.ts';
import { TICKS_PER_SECOND } from '../../workers/sim/engine/math/units.ts';
import { isEdit, objectionToEdit } from '../../workers/sim/rules/edits/admit-edit.ts';
import { hashOfWorld } from '../../workers/sim/rules/state/hash.ts';
import { Fault } from './checks/fault.ts';
import { checkAnswer, checkChronicle, checkLog, checkVerified } from './checks/service.ts';
import { Crowd } from './crowd.ts';
import { Chance } from './draw/chance.ts';
import { drawChange } from './draw/changes.ts';
import { drawGameTurn } from './draw/game.ts';
import { drawWorld } from './draw/world.ts';
import { Referee } from './referee.ts';
import { Reference } from './reference.ts';
import { inputOf } from './requests.ts';
import { pruneWorld, Service, storeWorld, verifyWorld } from './service.ts';
import { ShardedTwin } from './sharded.ts';

/** A third would stop the server. */
const MOST_WORKER_FAULTS = 2;
/** Values of STEPPE_COMPILE. A seed's servers take them in turn, unless the variable is set. */
const ENGINES = ['always', 'never', 'checked'];

/** One seed's run: the built server and the reference side by side, with a check of both after every tick. */
export class Simulation {
  readonly reference;
  readonly crowd;
  service;
  private readonly folder = mkdtempSync(join(tmpdir(), 'steppe-simulated-'));
  private readonly drawn;
  private readonly chance;
  private readonly admin;
  private readonly pruning;
  private readonly game;
  private readonly tally;
  private readonly referee;
  private readonly sharded;
  private readonly givenEngine = process.env.STEPPE_COMPILE;
  private turn;
  private store;
  private sendRate;

  private constructor(seed, drawn, tally) {
    this.drawn = drawn;
    this.tally = tally;
    this.turn = seed;
    this.chance = new Chance(seed, 'mishaps');
    this.admin = new Chance(seed, 'admin');
    this.pruning = new Chance(seed, 'pruning');
    this.game = new Chance(seed, 'game');
    this.reference = new Reference(drawn.blueprint, drawn.firstTick, new Chance(seed, 'reference'));
    this.referee = new Referee(this.reference, tally);
    this.sharded = new ShardedTwin(this.reference, new Chance(seed, 'shards'), tally);
    this.crowd = new Crowd(new Chance(seed, 'crowd'), drawn.arena, this.reference, tally);
  }

  /** Resolves with the last hash. `beforeTick` is given the simulation, to watch it or to tamper with it. */
  static async run(seed, ticks, tally, beforeTick?) {
    const simulation = new Simulation(seed, await drawWorld(seed), tally);
    const { world } = simulation.reference;
    try {
      await simulation.begin();
      for (const end = world.tick + ticks; world.tick < end; ) {
        await beforeTick?.(simulation);
        await simulation.step();
      }
      simulation.sharded.judge();
      await simulation.stop('stop');
      checkVerified(await verifyWorld(simulation.folder, 1, 0, {}), hashOfWorld(world));
      return hashOfWorld(world);
    } catch (error) {
      throw Object.assign(error, { tick: world.tick });
    } finally {
      if (simulation.givenEngine === undefined) delete process.env.STEPPE_COMPILE;
      await simulation.crowd.dismiss();
      await simulation.service?.crash();
      simulation.store?.close();
      rmSync(simulation.folder, { recursive: true });
    }
  }

  private async begin() {
    await storeWorld(this.folder, this.drawn.blueprint, this.reference.world, this.chance.between(1, 2));
    this.store = WorldStore.open(this.folder, { readOnly: true });
    await this.start();
  }

  private async start() {
    const workers = this.chance.pick([1, 1, 2, 2, 3]);
    this.sendRate = this.chance.pick([TICKS_PER_SECOND, TICKS_PER_SECOND, 7.5, 1]);
    this.tally.add('servers started', `${workers}-worker`);
    process.env.STEPPE_COMPILE = this.givenEngine ?? ENGINES[this.turn++ % ENGINES.length];
    this.service = await Service.start(this.folder, {
      workers,
      sendRate: this.sendRate,
      tick: this.reference.world.tick,
      keepHistory: this.pruning.pick([undefined, 0, 20]),
    });
    this.follow([]);
  }

  private async stop(how) {
    const { service } = this;
    checkLog(service);
    await this.crowd.dismiss();
    this.service = undefined;
    await service[how]();
    if (how === 'stop') checkLog(service);
  }

  private async step() {
    const { chance, admin, service, crowd, reference } = this;
    await crowd.act(service);
    if (chance.oneIn(60)) await this.note('checkpoint', () => service.checkpoint());
    if (chance.oneIn(150)) return this.restart(chance.pick(['stop', 'crash', 'crash in a tick']));
    const seats = crowd.visitors.map(({ hello }) => hello.band);
    const change = admin.oneIn(6) && drawChange(admin, this.drawn.arena, reference.world, reference.creatures, seats);
    const input = change && inputOf(change, reference.world);
    const objection = input && isEdit(input) && objectionToEdit(reference.world, input);
    const posted = change && (await service.post(change.path, change.body, change.method));
    const game = drawGameTurn(this.game, this.drawn.arena, reference.creatures);
    service.play(game);
    const killsWorker = chance.oneIn(400) && service.workerFaults < MOST_WORKER_FAULTS;
    if (killsWorker) await this.note('worker killed in a tick', () => this.killWorker());
    const before = reference.world.tick;
    await service.tick();
    await service.flushMoves();
    if (service.pool.world.tick === before) throw new Fault('service', 'the server ran no tick');
    this.tally.add('ticks served', service.pool.compiles ? `compiled, ${process.env.STEPPE_COMPILE}` : 'JavaScript');
    const [first] = this.follow([...crowd.known]);
    if (posted)
      checkAnswer(change, await posted.answer, {
        ...first,
        verdicts: objection ? [objection] : first.verdicts.slice(game.bodies.length > 0 ? 1 : 0),
      });
    checkLog(service);
    const sendsBy = (tick) => Math.floor((tick * this.sendRate) / TICKS_PER_SECOND);
    const { tick } = reference.world;
    await crowd.checkAll(sendsBy(tick) > sendsBy(tick - 1) ? tick : undefined);
  }

  private async killWorker() {
    await this.crowd.expectRebuild();
    this.service.killWorkerInTick();
  }

  private async restart(how) {
    if (how === 'crash in a tick') {
      await this.service.tickHalfWay();
      this.enter([]);
    }
    await this.note(how, () => this.stop(how === 'stop' ? 'stop' : 'crash'));
    if (this.pruning.oneIn(2)) await this.note('prune', () => this.prune(this.pruning.between(0, 30)));
    await this.start();
  }

  private async prune(keep) {
    const [before, reached] = [this.store.checkpoints()[0].tick, this.store.reached()];
    const log = (line) => {
      throw new Fault('service', `prune logged: ${line}`);
    };
    const { firstTick } = await pruneWorld(this.folder, keep, { workers: 1, log });
    const wanted = Math.max(before, reached - keep);
    if (firstTick !== wanted) throw new Fault('history', `pruned history begins at ${firstTick}, not ${wanted}`);
  }

  /** Runs the reference's next tick on the inputs that the disk has for it. */
  private enter(listeners, losesEvents = false) {
    const { reference, crowd } = this;
    const records = this.store.journal(reference.world.tick, reference.world.tick + 1);
    const inputs = records.map(({ input }) => input);
    const result = this.referee.play(inputs);
    this.sharded.follow(inputs, result);
    crowd.postbag.deliver(records, losesEvents ? { ...result, events: [] } : result, listeners);
    crowd.noteScenes();
    return result;
  }

  /** Brings the reference level with the server, which runs a second tick if a worker's death lost it the first one's events. */
  private follow(listeners) {
    const { world } = this.service.pool;
    const results = [];
    while (this.reference.world.tick < world.tick)
      results.push(this.enter(listeners, this.reference.world.tick + 1 < world.tick));
    this.referee.judge(world);
    checkChronicle(this.service.pool.chronicle, this.reference.chronicle);
    return results;
  }

  private note(mishap, bringAbout) {
    this.tally.add('mishaps', mishap);
    return bringAbout();
  }
}
