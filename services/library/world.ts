import type { StepOutcome } from '../../proto/goals.ts';
import type { JsonSnapshot, Rect, SnapshotCreature } from '../../proto/messages.ts';
import {
  type ClientMessage,
  MAX_STEP_TICKS,
  type Move,
  type MovedBody,
  type Order,
  type Strike,
  type View,
} from '../../proto/schemas.ts';
import type { LocalPool } from '../../workers/local/local-pool.ts';
import type { Blueprint } from '../../workers/pool/create.ts';
import type { WorldPool } from '../../workers/pool/pool.ts';
import type { SavedState } from '../../workers/pool/saved.ts';
import { outcomeOf, scoreOf } from '../../workers/queries/goals.ts';
import type { World as Simulation } from '../../workers/sim/index.ts';
import {
  censusOf,
  type Edit,
  GAME,
  namesOfBands,
  type OrderInput,
  objectionToEdit,
  type StrikeInput,
  type Verdict,
  type WorldEvent,
} from '../../workers/sim/index.ts';
import { cutToWorld, sizeOf } from '../../workers/stream/area.ts';
import { rosterOf } from '../../workers/training/band-view.ts';
import { ClientError } from '../client-error.ts';
import {
  type CreatureFields,
  type NewWall,
  readCreatureEdit,
  readEncounterCall,
  readNewWall,
  readSettingsEdit,
  readWallRemoval,
  type SettingFields,
} from '../edits/read-edits.ts';
import { readSpawn, spawnWarnings } from '../edits/spawn.ts';
import { MoveQueue } from '../host/move-queue.ts';
import { InputError } from '../input-error.ts';
import { checkShape } from '../scenario/input/check-shape.ts';
import { ADDRESS } from '../scenario/input/shapes.ts';
import { Place, type Source } from '../scenario/input/source.ts';
import { suggest } from '../scenario/input/suggest.ts';
import type { CreatureEntry } from '../scenario/schema.ts';
import { SCENARIO } from '../scenario/schema.ts';
import { parseMessage } from '../sockets/parse.ts';
import { requireTicksLeft } from '../tick-limit.ts';
import { decodeSaved, encodeSaved } from '../training/saved-bytes.ts';
import type { Observation } from './observing.ts';
import { observe, ordersFor } from './observing.ts';
import { remake } from './runners.ts';

/** An order as a socket takes it, with the band that gives it. Without one it is a game's, for any creatures in `to`. */
export type BandOrder = Omit<Order, 'type' | 'id'> & { band?: string };

/** In a world with a goal, it has the outcome for the first band. `observe` gives any band's score. */
export interface StepResult extends Partial<StepOutcome> {
  tick: number;
  /** One for each order, and then one for each strike since the last step. */
  verdicts: Verdict[];
  events: WorldEvent[];
}

export interface EditResult {
  /** The tick that the edit took. */
  tick: number;
  /** Of the creature or the wall. */
  id: number;
}

const argument = (name: string, value: unknown): Source => ({ value, place: new Place(name) });
const addressOf = (id: unknown) => checkShape(ADDRESS, argument('id', id));

/** A script's arguments pass the same checks as a socket's messages. */
function checked<Message extends ClientMessage>(message: Message): Message {
  return asInputError(() => parseMessage(JSON.stringify(message)) as Message);
}

function asInputError<Result>(work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw error instanceof ClientError ? new InputError(error.message) : error;
  }
}

/** A world that moves only when it is stepped. Its getters are for between steps. */
export class World {
  private pool: WorldPool | LocalPool;
  private moves: MoveQueue;
  private readonly blueprint: Blueprint;
  /** The ids that each band started with. */
  private readonly rosters: number[][];
  /** The first band's, as of the last step. */
  private score = 0;
  private readonly strikes: StrikeInput[] = [];
  /** From the ticks that edits took, for the next step to return. */
  private readonly unreported: WorldEvent[] = [];

  /** @internal */
  constructor(pool: WorldPool | LocalPool, blueprint: Blueprint) {
    this.pool = pool;
    this.blueprint = blueprint;
    this.rosters = blueprint.plan.bands.map((_, band) => rosterOf(pool.world, band));
    this.moves = new MoveQueue(pool.world);
  }

  get tick(): number {
    return this.pool.world.tick;
  }

  /** East by south, in feet. */
  get size(): [number, number] {
    return sizeOf(this.pool.world);
  }

  get population(): number {
    return this.pool.world.totals.living[0];
  }

  /** The living, by species. */
  get census(): Record<string, number> {
    return censusOf(this.pool.world);
  }

  /** The orders enter on the first of the ticks. Like a scenario's, they may name a target that the band cannot see. */
  async step(ticks = 1, orders: BandOrder[] = []): Promise<StepResult> {
    if (!Number.isInteger(ticks) || ticks < 1 || ticks > MAX_STEP_TICKS)
      throw new InputError(`Give the ticks of a step as a whole number from 1 to ${MAX_STEP_TICKS}.`);
    requireTicksLeft(this.pool.world.tick, ticks);
    const given = orders.map((order) => this.inputOf(order));
    const moves = this.moves.take();
    const inputs = [...moves, ...given, ...this.strikes.splice(0)];
    const { tick, verdicts, events } = await this.pool.advance({ ticks, inputs, events: 'all' });
    this.moves.afterTick();
    const outcome = outcomeOf(this.pool.world, 0, this.score);
    this.score = scoreOf(this.pool.world, 0);
    return {
      tick,
      verdicts: verdicts.slice(moves.length),
      events: [...this.unreported.splice(0), ...events],
      ...outcome,
    };
  }

  /** Starts again from tick 0, as `createWorld` would with that seed. By default the seed is the one that it was made with. */
  async reset(seed: number = this.blueprint.plan.seed): Promise<void> {
    await this.remake(checkShape(SCENARIO.properties.seed, argument('seed', seed)));
  }

  /** The whole state, as bytes that any world of the same scenario can restore. */
  async save(): Promise<Uint8Array> {
    const state = await this.pool.save();
    return encodeSaved(this.blueprint, { seed: this.pool.world.plan.seed, state, fallen: [] });
  }

  /** Throws an `InputError`, and changes nothing, if the bytes are damaged or are from another scenario. */
  async restore(saved: Uint8Array): Promise<void> {
    const { seed, state } = decodeSaved(this.blueprint, saved);
    await this.remake(seed, state);
  }

  /** What a band can see, as arrays. */
  async observe(band: string): Promise<Observation> {
    const index = this.bandNamed(band);
    return this.pool.between((world) => observe(world, index, this.rosters[index]));
  }

  /** The orders that a code from `ACTIONS` for each row of an observation's `members` stands for. A masked one gives none. */
  async ordersFor(band: string, actions: ArrayLike<number>): Promise<BandOrder[]> {
    const index = this.bandNamed(band);
    const orders = await this.pool.between((world) => ordersFor(world, index, this.rosters[index], actions));
    return orders.map((order) => ({ band, ...order }));
  }

  /** Puts avatars at their places on the next tick. If any body is wrong it throws, and moves nobody. */
  move(bodies: MovedBody[]): void {
    asInputError(() => this.moves.add(checked<Move>({ type: 'move', bodies }).bodies));
  }

  /** Deals damage in an avatar's name on the first tick of the next step, which returns the verdict. */
  strike(strike: Omit<Strike, 'type' | 'id'>): void {
    const { id: _, ...input } = checked<Strike>({ ...strike, type: 'strike', id: 'script' });
    this.strikes.push({ ...input, band: GAME });
  }

  /** Adds an entry of a scenario's `creatures`. Like each of the edits below, it takes one tick, or throws an `InputError`. */
  async spawn(entry: CreatureEntry): Promise<{ tick: number; creatures: number[]; warnings: string[] }> {
    const { edit, tick, creatures } = await this.enter((world) => readSpawn(world, argument('entry', entry)));
    return {
      tick,
      creatures,
      warnings: await this.pool.between((world) => spawnWarnings(world, edit.group, creatures)),
    };
  }

  async edit(id: number | string, fields: CreatureFields): Promise<EditResult> {
    const { tick, creatures } = await this.enter((world) =>
      readCreatureEdit(world, addressOf(id), argument('fields', fields)),
    );
    return { tick, id: creatures[0] };
  }

  async remove(id: number | string): Promise<EditResult> {
    const { tick, creatures } = await this.enter(() => ({ type: 'remove', creature: addressOf(id) }));
    return { tick, id: creatures[0] };
  }

  async addWall(wall: NewWall): Promise<EditResult> {
    const { tick, wall: id = 0 } = await this.enter((world) => readNewWall(world, argument('wall', wall)));
    return { tick, id };
  }

  async removeWall(id: number): Promise<EditResult> {
    const { tick } = await this.enter(() => readWallRemoval(id));
    return { tick, id };
  }

  /** Settings by name, and `bands`, `encounters` and `hoards`. */
  async configure(fields: SettingFields): Promise<{ tick: number }> {
    const { tick } = await this.enter((world) => readSettingsEdit(world, argument('fields', fields)));
    return { tick };
  }

  /** Sends a band an encounter, by name, and returns the ids of those who are coming. */
  async encounter(band: string, encounter: string): Promise<{ tick: number; creatures: number[] }> {
    const { tick, creatures } = await this.enter((world) =>
      readEncounterCall(world, argument('call', { band, encounter })),
    );
    return { tick, creatures };
  }

  /** Everyone in the rect, or in the world, in id order. */
  async creatures(rect?: Rect): Promise<SnapshotCreature[]> {
    const area = cutToWorld(this.pool.world, checked<View>({ type: 'view', rect }).rect);
    if (!area) return [];
    const text = new TextDecoder().decode(await this.pool.read('encodeJsonSnapshot', { rect: area, fog: null }));
    return (JSON.parse(text) as JsonSnapshot).creatures;
  }

  /** One creature and why it acts, or null if there is none with that id or name. */
  creature(address: number | string) {
    return this.pool.explain(address);
  }

  hash(): Promise<string> {
    return this.pool.read('hash');
  }

  close(): Promise<void> {
    return this.pool.close();
  }

  private async remake(seed: number, state?: SavedState): Promise<void> {
    this.pool = await remake(this.pool, this.blueprint, seed, state);
    this.moves = new MoveQueue(this.pool.world);
    this.strikes.length = this.unreported.length = 0;
    this.score = scoreOf(this.pool.world, 0);
  }

  private bandNamed(name: string): number {
    const bands = namesOfBands(this.pool.world);
    if (bands.includes(name)) return bands.indexOf(name);
    throw new InputError(`There is no band "${name}". ${suggest(String(name), bands)}`);
  }

  private async enter<Kind extends Edit>(read: (world: Simulation) => Kind) {
    const edit = await this.pool.between((world) => {
      const wanted = read(world);
      const objection = objectionToEdit(world, wanted);
      if (objection) throw new InputError(objection.message);
      requireTicksLeft(world.tick, 1);
      return wanted;
    });
    const inputs = [...this.moves.take(), edit];
    const { tick, verdicts, events } = await this.pool.advance({ ticks: 1, inputs, events: 'all' });
    this.moves.afterTick();
    for (const event of events) this.unreported.push(event);
    const verdict = verdicts[inputs.length - 1];
    if (verdict.status === 'rejected') throw new InputError(verdict.message);
    return { ...verdict, edit, tick };
  }

  private inputOf({ band: name, ...order }: BandOrder): OrderInput {
    const band = name === undefined ? GAME : this.bandNamed(name);
    const { id: _, ...input } = checked<Order>({ ...order, type: 'order', id: 'script' });
    return { ...input, band, seesAll: true };
  }
}
