import type { Session } from '../sockets/session.ts';
import type { Persistence } from '../store/live/persistence.ts';
import { type Stage, stageFor } from './world-instance.ts';

/** Gives the stage to one piece of work at a time, and rebuilds a stored world's when its workers fail. */
export class Turns {
  stage: Stage;
  isClosed = false;
  private readonly sessions: ReadonlySet<Session>;
  private readonly persistence: Persistence | undefined;
  private last: Promise<unknown> = Promise.resolve();
  private givenUp: unknown;

  constructor(stage: Stage, sessions: ReadonlySet<Session>, persistence?: Persistence) {
    this.stage = stage;
    this.sessions = sessions;
    this.persistence = persistence;
  }

  /** Work that a worker's fault cuts short is begun again on the new stage. */
  take<Result>(work: (stage: Stage) => Promise<Result>): Promise<Result> {
    const result = this.last.then(async () => {
      for (;;) {
        try {
          if (this.persistence && this.stage.pool.fault) throw this.stage.pool.fault;
          return await work(this.stage);
        } catch (error) {
          await this.mend(error);
        }
      }
    });
    this.last = result.catch(() => undefined);
    return result;
  }

  /** The last turn, which is given even if the workers have failed. */
  async close(): Promise<void> {
    this.isClosed = true;
    this.last = this.last.then(async () => {
      this.givenUp ??= new Error('The world has been closed.');
      const { pool } = this.stage;
      try {
        await this.persistence?.close(pool);
      } finally {
        await pool.close();
      }
    });
    await this.last;
  }

  /** Only in a turn. It throws the error again, unless that came of a fault that storage can make good. */
  async mend(error: unknown): Promise<void> {
    const { persistence, stage: old } = this;
    if (!persistence || !old.pool.fault) throw error;
    if (this.givenUp) throw this.givenUp;
    const { pool, orders, lastVerdicts } = await persistence.rebuild(old.pool).catch((reason) => {
      this.givenUp = reason;
      throw reason;
    });
    old.host.answerEntering(lastVerdicts, pool.world.tick);
    this.stage = stageFor(pool, persistence.journal, orders);
    const entered = this.seatAgain();
    old.host.handChangesTo(this.stage.host);
    old.desk.handOver(this.stage.desk);
    await entered.catch((next) => this.mend(next));
  }

  /** Only in a turn, once the stage has been replaced. */
  async seatAgain(): Promise<void> {
    await Promise.all(Array.from(this.sessions, (session) => session.enterAgain()));
  }
}
