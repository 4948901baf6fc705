import { administer } from '../net/api.ts';
import type { Visit } from './visit.ts';

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16, 32];

/** An admin's say over when the world moves. */
export class Clockwork {
  /** The tick that a seek is on its way to. */
  seeking: number | undefined;

  constructor(private readonly visit: Visit) {}

  get isAllowed(): boolean {
    return this.visit.welcome.role === 'admin' && !this.visit.pace.lockstep;
  }

  togglePause(): Promise<void> {
    return this.ask(this.visit.pace.paused ? 'resume' : 'pause');
  }

  async step(): Promise<void> {
    if (!this.visit.pace.paused) await this.ask('pause');
    await this.ask('step', { ticks: 1 });
  }

  async shiftSpeed(way: 1 | -1): Promise<void> {
    const { speed: present } = this.visit.pace;
    const speed = way > 0 ? SPEEDS.find((one) => one > present) : SPEEDS.findLast((one) => one < present);
    if (speed) await this.ask('speed', { speed });
  }

  async seek(tick: number): Promise<void> {
    const history = this.visit.almanac.world?.history;
    if (!history || this.seeking !== undefined) return;
    this.seeking = Math.max(history.first, Math.min(tick, history.last));
    await this.ask('seek', { tick: this.seeking });
    this.seeking = undefined;
  }

  async stepBack(): Promise<void> {
    if (!this.visit.pace.paused) await this.ask('pause');
    await this.seek(this.visit.tick - 1);
  }

  private ask(action: string, body?: object): Promise<void> {
    return administer(this.visit.access, action, body).catch((error: Error) => this.visit.notices.warn(error.message));
  }
}
