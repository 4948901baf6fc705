import { postAdmin } from '../net/api.ts';
import type { WorldState } from './world-state.ts';
import type { WorldStats } from './world-stats.ts';

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16, 32];

/** An admin's controls for the clock: pause, step, speed and seek. */
export class ClockControls {
  /** The tick that a seek is on its way to. */
  seeking: number | undefined;

  constructor(
    private readonly state: WorldState,
    private readonly stats: WorldStats,
  ) {}

  get isAllowed(): boolean {
    return this.state.welcome.role === 'admin' && !this.state.pace.lockstep;
  }

  togglePause(): Promise<void> {
    return this.post(this.state.pace.paused ? 'resume' : 'pause');
  }

  async step(): Promise<void> {
    if (!this.state.pace.paused) await this.post('pause');
    await this.post('step', { ticks: 1 });
  }

  async shiftSpeed(direction: 1 | -1): Promise<void> {
    const { speed: present } = this.state.pace;
    const speed = direction > 0 ? SPEEDS.find((one) => one > present) : SPEEDS.findLast((one) => one < present);
    if (speed) await this.post('speed', { speed });
  }

  async seek(tick: number): Promise<void> {
    const history = this.stats.world?.history;
    if (!history || this.seeking !== undefined) return;
    this.seeking = Math.max(history.first, Math.min(tick, history.last));
    await this.post('seek', { tick: this.seeking });
    this.seeking = undefined;
  }

  async stepBack(): Promise<void> {
    if (!this.state.pace.paused) await this.post('pause');
    await this.seek(this.state.tick - 1);
  }

  private post(action: string, body?: object): Promise<void> {
    return postAdmin(this.state.access, action, body).catch((error: Error) => this.state.notices.warn(error.message));
  }
}
