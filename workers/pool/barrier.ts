import type { SharedWork, World } from '../sim/index.ts';
import type { MeasurableCrew } from './measure.ts';

/**
 * Where the workers meet. The leader posts a phase's jobs as runs of numbered tickets; everyone, the leader too, claims
 * tickets until none is left; and the phase is over when all are done. So the barrier waits for jobs and not for
 * threads, and a worker that the system has put to sleep holds nobody up unless it has a job in hand.
 *
 * Each worker has a lane of the jobs, and takes from others' only when its own is empty. It then meets the same squares
 * in every phase, and their rows stay in its own core's cache. Each word that is written often has a cache line to itself.
 */
const enum Word {
  DoneJobs = 0,
  /** Bumped whenever there is news for the helpers. */
  Bell = 16,
  Phase,
  Jobs,
  EndedShift,
  IsTimed,
  /** Microseconds for each job of the last phase, if it was timed. */
  JobTimes = 32,
  Lanes = JobTimes + 32_768,
}

const enum Lane {
  NextTicket,
  EndTicket,
  /** A ticket plus this is its job. */
  Offset,
  /** How many jobs this lane's worker has done, from any lane. */
  Worked,
  Words = 16,
}

/** About a fifth of a millisecond: longer than most serial steps, and far shorter than a sleep between ticks. */
const SPINS = 40_000;

export function allocateBarrier(workers: number): SharedArrayBuffer {
  return new SharedArrayBuffer((Word.Lanes + workers * Lane.Words) * Int32Array.BYTES_PER_ELEMENT);
}

export function jobsByLane(barrier: SharedArrayBuffer): number[] {
  return [...new Int32Array(barrier).subarray(Word.Lanes).filter((_, word) => word % Lane.Words === Lane.Worked)];
}

export class Barrier implements MeasurableCrew {
  /** Called before this thread's first job under changed rules, which may come in the middle of a task. */
  onNewRules: () => void = () => undefined;
  private rulesEdition = 0;
  private readonly words: Int32Array;
  private readonly world: World;
  private readonly phases: readonly SharedWork[];
  private runners: readonly SharedWork[];
  private readonly spins: number;
  private readonly lanes: number;
  private readonly ownLane: number;

  constructor(world: World, phases: readonly SharedWork[], memory: SharedArrayBuffer, thread: number, spins: boolean) {
    this.words = new Int32Array(memory);
    this.world = world;
    this.phases = this.runners = phases;
    this.spins = spins ? SPINS : 0;
    this.lanes = (this.words.length - Word.Lanes) / Lane.Words;
    this.ownLane = thread % this.lanes;
  }

  get isCompiled(): boolean {
    return this.runners.some((runner, index) => runner !== this.phases[index]);
  }

  /** One for each phase, which does the same. */
  runInPlace(runners: readonly SharedWork[]): void {
    this.runners = runners;
  }

  share(phase: SharedWork): void {
    const jobs = phase.count(this.world);
    if (jobs === 0) return;
    const { words, lanes } = this;
    Atomics.store(words, Word.Phase, this.phases.indexOf(phase));
    Atomics.store(words, Word.Jobs, jobs);
    Atomics.store(words, Word.DoneJobs, 0);
    for (let lane = 0; lane < lanes; lane++) {
      const at = Word.Lanes + lane * Lane.Words;
      const [from, to] = [Math.floor((jobs * lane) / lanes), Math.floor((jobs * (lane + 1)) / lanes)];
      const first = Atomics.load(words, at + Lane.EndTicket);
      Atomics.store(words, at + Lane.Offset, from - first);
      Atomics.store(words, at + Lane.EndTicket, first + to - from);
    }
    if (jobs > 1) this.ring();
    this.work();
    for (let done = Atomics.load(words, Word.DoneJobs); done !== jobs; done = Atomics.load(words, Word.DoneJobs)) {
      this.waitForChange(Word.DoneJobs, done);
    }
  }

  /** As `share`, and returns each job's milliseconds. */
  timeJobs(phase: SharedWork): number[] {
    const jobs = phase.count(this.world);
    Atomics.store(this.words, Word.IsTimed, 1);
    this.share(phase);
    Atomics.store(this.words, Word.IsTimed, 0);
    return Array.from(
      this.words.subarray(Word.JobTimes, Math.min(Word.JobTimes + jobs, Word.Lanes)),
      (time) => time / 1000,
    );
  }

  alone(step: (world: World) => void): void {
    step(this.world);
  }

  /** For the leader: lets the helpers of that shift go. */
  endShift(shift: number): void {
    Atomics.store(this.words, Word.EndedShift, shift);
    this.ring();
  }

  /** For a helper: takes jobs until the leader ends the shift. */
  help(shift: number): void {
    for (;;) {
      const bell = Atomics.load(this.words, Word.Bell);
      if (Atomics.load(this.words, Word.EndedShift) >= shift) return;
      this.work();
      this.waitForChange(Word.Bell, bell);
    }
  }

  private work(): void {
    for (let step = 0; step < this.lanes; step++)
      this.empty(Word.Lanes + ((this.ownLane + step) % this.lanes) * Lane.Words);
  }

  private empty(lane: number): void {
    const { words, world } = this;
    for (;;) {
      const ticket = Atomics.load(words, lane + Lane.NextTicket);
      if (ticket === Atomics.load(words, lane + Lane.EndTicket)) return;
      if (Atomics.compareExchange(words, lane + Lane.NextTicket, ticket, ticket + 1) !== ticket) continue;
      // The phase cannot end while this ticket is out, so what is posted is still about it.
      const jobs = Atomics.load(words, Word.Jobs);
      world.tick = world.totals.tick[0];
      if (this.rulesEdition !== world.totals.rulesEdition[0]) {
        this.rulesEdition = world.totals.rulesEdition[0];
        this.onNewRules();
      }
      const job = (ticket + Atomics.load(words, lane + Lane.Offset)) | 0;
      const start = words[Word.IsTimed] === 1 ? performance.now() : 0;
      this.runners[Atomics.load(words, Word.Phase)].run(world, job);
      if (start > 0) words[Math.min(Word.JobTimes + job, Word.Lanes - 1)] = 1000 * (performance.now() - start);
      words[Word.Lanes + this.ownLane * Lane.Words + Lane.Worked]++;
      if (Atomics.add(words, Word.DoneJobs, 1) + 1 === jobs) Atomics.notify(words, Word.DoneJobs);
    }
  }

  private ring(): void {
    Atomics.add(this.words, Word.Bell, 1);
    Atomics.notify(this.words, Word.Bell);
  }

  private waitForChange(word: Word, value: number): void {
    for (let spin = 0; spin < this.spins; spin++) if (Atomics.load(this.words, word) !== value) return;
    Atomics.wait(this.words, word, value);
  }
}
