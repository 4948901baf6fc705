import type { Frame } from '../../../proto/frame.ts';
import { SteppeClient } from '../../sockets/node-client.ts';
import { type LoadClient, noteFault, recordMs, type Trial } from './readings.ts';
import { ask, type Target } from './target.ts';

const WALK_FEET = 60;
const NOT_SNEAKING = 0;
/** An effect that has not shown by then never will: the lead died, or a fight ended its sneaking. */
const GIVE_UP_TICKS = 15;

/** The names of a band for each bot. Those that an earlier run made are used again. */
export async function bandsFor(target: Target, bots: number): Promise<string[]> {
  const names = Array.from({ length: bots }, (_, index) => `load-${index + 1}`);
  const existing = bots > 0 ? await ask<{ name: string }[]>(target, '/api/admin/bands') : [];
  for (const name of names.filter((wanted) => !existing.some((band) => band.name === wanted))) {
    const { id } = await ask<{ id: string }>(target, '/api/admin/bands', 'POST', { name });
    await ask(target, `/api/admin/tokens/${id}`, 'DELETE');
  }
  return names;
}

/**
 * Plays a band under fog. Each turn it sends the party somewhere and changes its stance, and times the stance from its
 * sending to the first snapshot that shows it. A stance is timed since no reflex can put it off, as one can a `goto`.
 */
export class Bot implements LoadClient {
  readonly joined: Promise<unknown>;
  private readonly client: SteppeClient;
  private readonly trial: Trial;
  private awaited: { id: string; sentAt: number; sneaks: boolean; appliedAt: number | null } | null = null;
  private turns = 0;
  private hasLeft = false;

  constructor(target: Target, trial: Trial, band: string) {
    this.trial = trial;
    this.client = new SteppeClient(target.socketAddress);
    this.client.on('frame', (frame) => this.see(frame));
    this.client.on('receipt', ({ id, status, tick }) => {
      if (id !== this.awaited?.id) return;
      if (status === 'accepted') this.awaited.appliedAt = tick;
      if (status !== 'rejected') return;
      trial.readings.orders.rejected++;
      this.awaited = null;
    });
    this.client.on('error', ({ message }) => noteFault(trial, `a bot was told: ${message}`));
    this.client.on('close', ({ code }) => this.hasLeft || noteFault(trial, `a bot lost its connection (${code})`));
    // Failures have been noted by the listeners.
    this.joined = this.client.hello({ token: target.token, band }).catch(() => undefined);
  }

  /** How long its order has waited for an effect so far. */
  get waitedMs(): number {
    return this.awaited ? performance.now() - this.awaited.sentAt : 0;
  }

  act(): void {
    const { client } = this;
    const lead = client.picture?.type === 'frame' ? this.leadIn(client.picture) : null;
    if (this.awaited || !lead) return;
    const heading = ++this.turns;
    const at: [number, number] = [lead.x + WALK_FEET * Math.sin(heading), lead.z + WALK_FEET * Math.cos(heading)];
    this.awaited = { id: crypto.randomUUID(), sentAt: performance.now(), sneaks: !lead.sneaks, appliedAt: null };
    this.trial.readings.orders.sent++;
    const stance = { id: this.awaited.id, do: lead.sneaks ? 'no-stealth' : 'stealth' };
    void Promise.allSettled([client.order({ do: 'goto', at }), client.order(stance)]);
  }

  leave(): void {
    this.hasLeft = true;
    this.client.close();
  }

  private leadIn(frame: Frame) {
    const place = frame.id.indexOf(this.client.band?.lead ?? -1);
    return place < 0 ? null : { x: frame.x[place], z: frame.z[place], sneaks: frame.sneak[place] !== NOT_SNEAKING };
  }

  private see(frame: Frame): void {
    const { awaited } = this;
    const { latencies, orders } = this.trial.readings;
    if (awaited?.appliedAt == null) return;
    if (this.leadIn(frame)?.sneaks === awaited.sneaks) recordMs(latencies, this.waitedMs);
    else if (frame.tick > awaited.appliedAt + GIVE_UP_TICKS) orders.unseen++;
    else return;
    this.awaited = null;
  }
}
