import type { Crew, Phase } from './sim/phases/crew.ts';
import type { World } from './sim/world/world.ts';

/**
 * Where the workers meet. The leader posts a phase as a run of numbered tickets; everyone, the leader too, claims
 * tickets until none is left; and the phase is over when all are done. So the barrier waits for jobs and not for
 * threads, and a worker that the system has put to sleep holds nobody up unless it has a job in hand.
 * Each word that is written often has a cache line to itself.
 */
const enum Word {
  NextTicket = 0,
  DoneTickets = 16,
  /** Bumped whenever there is news for the helpers. */
  Bell = 32,
  FirstTicket,
  EndTicket,
  Phase,
  EndedShift,
  /** From here, a cache line a seat: how many jobs it has done. */
  Seats = 48,
}

const WORDS_PER_SEAT = 16;
/** About a fifth of a millisecond: longer than most serial steps, and far shorter than a sleep between ticks. */
const SPINS = 40_000;

export function allocateBarrier(workers: number): SharedArrayBuffer {
  return new SharedArrayBuffer((Word.Seats + workers * WORDS_PER_SEAT) * Int32Array.BYTES_PER_ELEMENT);
}

export function jobsBySeat(barrier: SharedArrayBuffer): number[] {
  return [...new Int32Array(barrier).subarray(Word.Seats).filter((_, word) => word % WORDS_PER_SEAT === 0)];
}

export class Barrier implements Crew {
  private readonly words: Int32Array;
  private readonly world: World;
  private readonly phases: readonly Phase[];
  private readonly spins: number;

  constructor(world: World, phases: readonly Phase[], memory: SharedArrayBuffer, spins: boolean) {
    this.words = new Int32Array(memory);
    this.world = world;
    this.phases = phases;
    this.spins = spins ? SPINS : 0;
  }

  share(phase: Phase, jobs: number): void {
    if (jobs === 0) return;
    const { words } = this;
    const first = Atomics.load(words, Word.EndTicket);
    const end = (first + jobs) | 0;
    Atomics.store(words, Word.Phase, this.phases.indexOf(phase));
    Atomics.store(words, Word.FirstTicket, first);
    Atomics.store(words, Word.EndTicket, end);
    if (jobs > 1) this.ring();
    this.work(0);
    for (let done = Atomics.load(words, Word.DoneTickets); done !== end; done = Atomics.load(words, Word.DoneTickets)) {
      this.waitForChange(Word.DoneTickets, done);
    }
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
  help(shift: number, seat: number): void {
    for (;;) {
      const bell = Atomics.load(this.words, Word.Bell);
      if (Atomics.load(this.words, Word.EndedShift) >= shift) return;
      this.work(seat);
      this.waitForChange(Word.Bell, bell);
    }
  }

  private work(seat: number): void {
    const { words, world } = this;
    for (;;) {
      const ticket = Atomics.load(words, Word.NextTicket);
      const end = Atomics.load(words, Word.EndTicket);
      if (ticket === end) return;
      if (Atomics.compareExchange(words, Word.NextTicket, ticket, ticket + 1) !== ticket) continue;
      // The phase cannot end while this ticket is out, so what is posted is still about it.
      world.tick = world.totals.tick[0];
      this.phases[Atomics.load(words, Word.Phase)](world, (ticket - Atomics.load(words, Word.FirstTicket)) | 0);
      words[Word.Seats + seat * WORDS_PER_SEAT]++;
      const done = (Atomics.add(words, Word.DoneTickets, 1) + 1) | 0;
      if (done === end && seat !== 0) Atomics.notify(words, Word.DoneTickets);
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
