import type { WorldPool } from '../../workers/pool.ts';
import type { Input, Verdict, WorldEvent } from '../../workers/sim/world/inputs.ts';

interface PendingInput {
  input: Input;
  answer(verdict: Verdict, tick: number): void;
}

export interface TickListener {
  /** Whether hits and deaths are worth collecting. */
  readonly isWatched: boolean;
  /** The next tick waits for this, so the listener may read the world. */
  afterTick(tick: number, events: WorldEvent[]): Promise<void>;
}

/** Runs a world a tick at a time, and is the one door by which inputs reach it. */
export class Host {
  private readonly pool: WorldPool;
  private readonly listener: TickListener;
  private readonly pending: PendingInput[] = [];

  constructor(pool: WorldPool, listener: TickListener) {
    this.pool = pool;
    this.listener = listener;
  }

  /** The input enters at the next tick boundary, and is answered before that tick's events are told. */
  submit(input: Input, answer: PendingInput['answer']): void {
    this.pending.push({ input, answer });
  }

  async step(): Promise<void> {
    // From here this tick's inputs and their order are fixed, and none has been applied or answered.
    const admitted = this.pending.splice(0);
    const { tick, verdicts, events } = await this.pool.advance({
      ticks: 1,
      inputs: admitted.map(({ input }) => input),
      events: this.listener.isWatched ? 'all' : 'orders',
    });
    for (const [index, { answer }] of admitted.entries()) answer(verdicts[index], tick);
    await this.listener.afterTick(tick, events);
  }
}
