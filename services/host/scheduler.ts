import { QUERY_MS } from '../access/limits.ts';
import { TokenBucket } from '../access/token-bucket.ts';

/** When ticks run back to back, queries still get this much time for each unit that the ticks take. */
const QUERY_SHARE = 0.25;
/** A query may have taken long through no fault of its own, such as a rebuild. */
const MAX_DEBT_MS = 250;
/** The first hello after a tick pays for a keyframe that the next ones share, so they may follow it for this long. */
const HELLO_BATCH_MS = 15;

export interface Query {
  /** Whom its time is charged to. */
  account: string;
  /** A route, `hello` or `view`. A flood of one kind holds up no other kind. */
  kind: string;
  /** Whether it must wait once the account has used its budget, even if the world is idle. */
  isBudgeted: boolean;
}

interface QueryQueue extends Query {
  waiting: (() => void)[];
  spentMs: number;
}

const keyOf = ({ account, kind }: Omit<Query, 'isBudgeted'>) => `${account} ${kind}`;

/**
 * Gives the world to one job at a time. The server's own jobs, such as ticks, run in order and come first, except for
 * a small share that is kept for clients' queries. Of those, the queue that has had least time goes next.
 */
export class FairScheduler {
  private readonly jobs: { start(): void; since: number }[] = [];
  private readonly queues = new Map<string, QueryQueue>();
  private readonly budgets = new Map<string, TokenBucket>();
  private isBusy = false;
  /** How long queries may still keep a job waiting. */
  private creditMs = 0;
  /** Where a new queue's count of time starts, so that it neither goes first for long nor waits behind a flood. */
  private leastSpentMs = 0;
  private helloBatchEnd = 0;
  private budgetTimer: NodeJS.Timeout | undefined;

  waitingFor(query: Omit<Query, 'isBudgeted'>): number {
    return this.queues.get(keyOf(query))?.waiting.length ?? 0;
  }

  /** The work must not wait for another job or query. */
  async run<Result>(work: () => Promise<Result>): Promise<Result> {
    await new Promise<void>((start) => {
      this.jobs.push({ start, since: performance.now() });
      this.startNext();
    });
    const began = performance.now();
    try {
      return await work();
    } finally {
      this.creditMs = Math.min(0, this.creditMs) + QUERY_SHARE * (performance.now() - began);
      this.helloBatchEnd = 0;
      this.isBusy = false;
      // Later, so that a clock that is behind has asked for its next tick.
      setImmediate(() => this.startNext());
    }
  }

  async query<Result>(query: Query, work: () => Promise<Result>): Promise<Result> {
    const queue = this.queues.get(keyOf(query)) ?? { ...query, waiting: [], spentMs: this.leastSpentMs };
    this.queues.set(keyOf(query), queue);
    await new Promise<void>((start) => {
      queue.waiting.push(start);
      this.startNext();
    });
    const began = performance.now();
    try {
      return await work();
    } finally {
      const ended = performance.now();
      queue.spentMs += ended - began;
      this.budgetOf(queue)?.spend(ended - began);
      if (queue.waiting.length === 0) this.queues.delete(keyOf(query));
      if (query.kind === 'hello') this.helloBatchEnd ||= ended + HELLO_BATCH_MS;
      const delayMs = this.jobs.length > 0 ? ended - Math.max(began, this.jobs[0].since) : 0;
      this.creditMs = Math.max(-MAX_DEBT_MS, this.creditMs - delayMs);
      this.isBusy = false;
      this.startNext();
    }
  }

  private budgetOf({ account, isBudgeted }: Query): TokenBucket | undefined {
    if (isBudgeted && !this.budgets.has(account)) this.budgets.set(account, new TokenBucket(QUERY_MS));
    return isBudgeted ? this.budgets.get(account) : undefined;
  }

  private startNext(): void {
    if (this.isBusy) return;
    const start = this.nextQuery() ?? this.jobs.shift()?.start;
    this.isBusy = start !== undefined;
    start?.();
  }

  private nextQuery(): (() => void) | undefined {
    const anyMayGo = this.jobs.length === 0 || this.creditMs > 0;
    const hellosMayGo = performance.now() < this.helloBatchEnd;
    let next: QueryQueue | undefined;
    let soonestMs = Number.POSITIVE_INFINITY;
    for (const queue of this.queues.values()) {
      if (!anyMayGo && !(hellosMayGo && queue.kind === 'hello')) continue;
      const waitMs = this.budgetOf(queue)?.waitMs ?? 0;
      if (waitMs > 0) soonestMs = Math.min(soonestMs, waitMs);
      else if (!next || queue.spentMs < next.spentMs) next = queue;
    }
    clearTimeout(this.budgetTimer);
    if (next) this.leastSpentMs = Math.max(this.leastSpentMs, next.spentMs);
    else if (Number.isFinite(soonestMs)) this.budgetTimer = setTimeout(() => this.startNext(), soonestMs).unref();
    return next?.waiting.shift();
  }
}
