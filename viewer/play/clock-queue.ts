import type { History } from '../../proto/answers.ts';
import type { Pace } from '../../proto/messages.ts';
import type { Access } from '../net/access.ts';
import { postAdmin, read } from '../net/api.ts';
import type { Notices } from './notices.ts';

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16, 32];

/** `by` counts presses: of pause, of faster less slower, or of step less step back. */
type Change = { kind: 'toggle' | 'speed' | 'step'; by: number } | { kind: 'seek'; tick: number } | { kind: 'restart' };

function shifted(speed: number, by: number): number {
  const beyond = by > 0 ? SPEEDS.filter((one) => one > speed) : SPEEDS.filter((one) => one < speed).reverse();
  return beyond.slice(0, Math.abs(by)).at(-1) ?? speed;
}

/**
 * An admin's changes to the clock, made one at a time. Presses add up while they wait, and the last seek wins. Each
 * starts from what the server says, which the stream may not have brought yet. It outlasts the session that a seek ends.
 */
export class ClockQueue {
  private waiting: Change[] = [];
  private underWay: Change | undefined;

  constructor(
    private readonly access: Access,
    private readonly notices: Notices,
  ) {}

  /** The tick that a seek is on its way to. */
  get seeking(): number | undefined {
    return [this.underWay, ...this.waiting].findLast((change) => change?.kind === 'seek')?.tick;
  }

  add(change: Change): void {
    if (change.kind === 'seek') this.waiting = this.waiting.filter(({ kind }) => kind !== 'seek' && kind !== 'step');
    const last = this.waiting.at(-1);
    if (last?.kind === change.kind && 'by' in last && 'by' in change) last.by += change.by;
    else this.waiting.push(change);
    if (!this.underWay) void this.drain();
  }

  private async drain(): Promise<void> {
    for (this.underWay = this.waiting.shift(); this.underWay; this.underWay = this.waiting.shift())
      await this.apply(this.underWay).catch((error: Error) => this.notices.warn(error.message));
  }

  private async apply(change: Change): Promise<unknown> {
    const post = (action: string, body?: object) => postAdmin(this.access, action, body);
    const world = () => read<Pace & { history?: History }>(this.access, 'world');
    switch (change.kind) {
      case 'toggle':
        return change.by % 2 === 1 && post((await world()).paused ? 'resume' : 'pause');
      case 'speed':
        return post('speed', { speed: shifted((await world()).speed, change.by) });
      case 'seek':
        return post('seek', { tick: change.tick });
      case 'restart':
        await post('restart');
        return post('resume');
      case 'step': {
        const { tick } = await post('pause');
        if (change.by >= 0) return change.by > 0 && post('step', { ticks: change.by });
        return post('seek', { tick: Math.max((await world()).history?.first ?? 0, tick + change.by) });
      }
    }
  }
}
