import { LocalWorld } from '../local/local-world.ts';
import type { Blueprint } from '../pool/create.ts';
import type { SavedState } from '../pool/saved.ts';
import { durationOf, scoreOf } from '../queries/goals.ts';
import { GoalStatus, hashOfWorld, type Input, NOBODY, TICKS_PER_SECOND, tick } from '../sim/index.ts';
import { ordersOf, type PlainOrder } from './actions.ts';
import { type BandView, rosterOf, viewOfBand } from './band-view.ts';
import { type BandRecord, layoutOf, openRecord, type RecordLayout, writeView } from './records.ts';

export interface EpisodeOptions {
  /** The bands that are played, in ascending order. */
  bands: number[];
  ticksPerStep: number;
  /** By default the goal's time limit, or 10 minutes if it has none. */
  maxTicks?: number;
}

export interface SavedEpisode {
  seed: number;
  state: SavedState;
  /** The bands that have been wiped out, which a world with no goal does not remember. */
  fallen: number[];
}

const DEFAULT_MAX_TICKS = 600 * TICKS_PER_SECOND;
const NO_INPUTS: Input[] = [];

/** One world, played a step at a time by action codes. Its inputs are those that a server in lockstep would give it. */
export class Episodes {
  /** The ids that each played band starts with. */
  readonly rosters: number[][];
  readonly slots: number;
  readonly layout: RecordLayout;
  /** A record for each played band, which each step, reset and restore writes afresh. */
  readonly bytes: Uint8Array;
  readonly local: LocalWorld;
  private readonly options: Required<EpisodeOptions>;
  private readonly records: BandRecord[];
  private readonly fallen = new Set<number>();
  private views: BandView[] = [];

  constructor(blueprint: Blueprint, { bands, ticksPerStep, maxTicks }: EpisodeOptions) {
    const { goal } = blueprint.plan;
    this.options = { bands, ticksPerStep, maxTicks: maxTicks ?? (goal && durationOf(goal)) ?? DEFAULT_MAX_TICKS };
    this.local = new LocalWorld(blueprint, 'always');
    this.rosters = bands.map((band) => rosterOf(this.local.world, band));
    this.slots = Math.max(...this.rosters.map(({ length }) => length));
    this.layout = layoutOf(this.slots);
    const buffer = new ArrayBuffer(bands.length * this.layout.bytes);
    this.bytes = new Uint8Array(buffer);
    this.records = bands.map((_, place) => openRecord(this.layout, buffer, place * this.layout.bytes));
    this.observe();
  }

  reset(seed: number): void {
    this.local.reset(seed);
    this.fallen.clear();
    this.observe();
  }

  save(): SavedEpisode {
    return { seed: this.local.world.plan.seed, state: this.local.save(), fallen: [...this.fallen] };
  }

  restore({ seed, state, fallen }: SavedEpisode): void {
    this.local.restore(seed, state);
    this.fallen.clear();
    for (const band of fallen) this.fallen.add(band);
    this.observe();
  }

  hash(): string {
    return hashOfWorld(this.local.world);
  }

  /** `actions` has a code for each slot of each played band. */
  ordersOf(actions: Uint8Array): PlainOrder[][] {
    return this.views.map((view, place) => ordersOf(view, actions.subarray(place * this.slots)));
  }

  step(actions: Uint8Array): void {
    const { local, slots } = this;
    const { world } = local;
    const { bands, ticksPerStep } = this.options;
    const scores = bands.map((band) => scoreOf(world, band));
    const inputs: Input[] = bands
      .filter((band) => world.bands.players[band] === 0)
      .map((band) => ({ type: 'join', band }));
    this.ordersOf(actions).forEach((orders, place) => {
      for (const { to, do: verb, activity, at, target } of orders)
        inputs.push({ type: 'order', band: bands[place], to, do: verb, activity, at, target });
    });
    const verdicts = tick(world, local, inputs);
    this.noteFallen();
    for (let done = 1; done < ticksPerStep; done++) {
      tick(world, local, NO_INPUTS);
      this.noteFallen();
    }
    this.observe();
    this.records.forEach(({ reward, ignored }, place) => {
      reward[0] = scoreOf(world, bands[place]) - scores[place];
      for (let slot = 0; slot < slots; slot++) if (actions[place * slots + slot] !== 0) ignored[0]++;
      inputs.forEach((input, index) => {
        if (input.type === 'order' && input.band === bands[place] && verdicts[index].status === 'accepted')
          ignored[0]--;
      });
    });
  }

  /** On every tick, since a band may start again within a step. */
  private noteFallen(): void {
    for (const band of this.options.bands) if (this.local.world.bands.lead[band] === NOBODY) this.fallen.add(band);
  }

  private observe(): void {
    const { world } = this.local;
    const { bands, maxTicks } = this.options;
    this.bytes.fill(0);
    this.views = bands.map((band, place) => {
      const view = viewOfBand(world, band, this.rosters[place], this.slots);
      const record = this.records[place];
      const withoutGoal = this.fallen.has(band) ? GoalStatus.Lost : GoalStatus.Open;
      const status = world.plan.goal ? world.goals.status[band] : withoutGoal;
      writeView(view, record);
      if (status === GoalStatus.Won) record.won[0] = 1;
      if (status === GoalStatus.Won || status === GoalStatus.Lost) record.terminated[0] = 1;
      else if (status === GoalStatus.TimedOut || world.tick >= maxTicks) record.truncated[0] = 1;
      return view;
    });
  }
}
