/** Repeated requests to the server, each with one in flight at most, while the tab is visible. */
export class Polls {
  answers = 0;
  private readonly polls: {
    everyMs: number;
    about(): unknown;
    ask(): Promise<void>;
    askedAt: number;
    last: unknown;
    busy: boolean;
  }[] = [];

  /** `about` gives what the answer depends on. Nothing is asked while that is unchanged or undefined. */
  add(everyMs: number, about: () => unknown, ask: () => Promise<void>): void {
    this.polls.push({ everyMs, about, ask, askedAt: -Infinity, last: undefined, busy: false });
  }

  run(now: number): void {
    for (const poll of this.polls) {
      if (poll.busy || now - poll.askedAt < poll.everyMs) continue;
      const about = poll.about();
      if (about === undefined) poll.last = undefined;
      if (about === poll.last) continue;
      Object.assign(poll, { busy: true, askedAt: now, last: about });
      poll
        .ask()
        .then(() => this.answers++)
        // No need to report it: the socket reports an outage, and the request is repeated.
        .catch(() => Object.assign(poll, { last: undefined }))
        .finally(() => Object.assign(poll, { busy: false }));
    }
  }
}
