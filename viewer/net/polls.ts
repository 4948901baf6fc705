/** Questions that are put to the server again and again, one at a time each, while anyone is looking. */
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
        // A failure needs no word of its own: the socket reports an outage, and the question is put again.
        .catch(() => Object.assign(poll, { last: undefined }))
        .finally(() => Object.assign(poll, { busy: false }));
    }
  }
}
