import type { Agenda } from './agenda.ts';

/** How long those behind the first may take, before the clock has its say again. */
const FOLLOWING_MS = 15;

/** Lets hellos in by groups. The first of a tick pays for a picture of the world, which the rest get for nothing. */
export class Entrance {
  private readonly agenda: Agenda;
  private readonly waiting: (() => Promise<void>)[] = [];
  private isAdmitting = false;

  constructor(agenda: Agenda) {
    this.agenda = agenda;
  }

  pass(enter: () => Promise<void>): Promise<void> {
    return new Promise((resolve, reject) => {
      this.waiting.push(() => enter().then(resolve, reject));
      if (!this.isAdmitting) void this.admitAll();
    });
  }

  private async admitAll(): Promise<void> {
    this.isAdmitting = true;
    while (this.waiting.length > 0) await this.agenda.ask('hellos', () => this.admitGroup());
    this.isAdmitting = false;
  }

  private async admitGroup(): Promise<void> {
    await this.waiting.shift()?.();
    const until = performance.now() + FOLLOWING_MS;
    while (this.waiting.length > 0 && performance.now() < until) await this.waiting.shift()?.();
  }
}
