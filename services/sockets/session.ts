import type { Hello, Order, Step, View } from '../../proto/schemas.ts';
import { namesOfBands } from '../../workers/sim/index.ts';
import type { Grant } from '../access/token-store.ts';
import { accountOf, type Seat, seatFor } from '../access/viewpoint.ts';
import { Refusal } from '../client-error.ts';
import type { ServedWorld } from '../host/served-world.ts';
import type { Stage } from '../host/world-instance.ts';
import { Watcher } from '../stream/watcher.ts';
import type { Wire } from './socket-writer.ts';
import { welcomeFor } from './welcome.ts';

interface Line {
  wire: Wire;
  address: string;
  readonly isOpen: boolean;
  refuse(error: unknown): void;
}

/** A client from its hello on: its place in the world, and what it may ask. */
export class Session {
  readonly grant: Grant;
  /** Whom its messages are charged to. Null if they are free: in lockstep, or from an admin who commands no band. */
  readonly account: string | null;
  private readonly served: ServedWorld;
  private readonly line: Line;
  private readonly hello: Hello;
  private readonly watcher: Watcher;
  private stage: Stage;
  private seat: Seat;

  /** To be made, and to enter, in one turn. */
  constructor(served: ServedWorld, line: Line, hello: Hello, grant: Grant) {
    this.served = served;
    this.line = line;
    this.hello = { ...hello, token: undefined };
    this.grant = grant;
    this.stage = served.stage;
    this.seat = seatFor(hello, grant, namesOfBands(this.stage.pool.world));
    const account = accountOf({ id: grant.id, band: grant.band ?? hello.band ?? null }, line.address);
    this.account = served.pace.lockstep || (grant.role === 'admin' && this.seat.band === null) ? null : account;
    this.watcher = new Watcher(this.stage.pool.world, line.wire, hello.format === 'json', account);
  }

  /** The welcome, a keyframe, the standing orders, and then what was missed. */
  async enter(since?: number): Promise<void> {
    const { served, stage, seat, watcher } = this;
    served.sessions.add(this);
    watcher.wire.isUrgent = seat.band !== null;
    stage.broadcast.join(watcher, seat);
    const channel = stage.broadcast.channelOf(seat);
    if (seat.band !== null) await stage.desk.loadBand(seat.band);
    watcher.wire.tell(await welcomeFor(served, channel, this.grant));
    await this.showAfresh();
    if (since !== undefined) channel.replay(watcher, since);
  }

  /** After a reset, a seek or a rebuild. It keeps its view. */
  async enterAgain(): Promise<void> {
    try {
      this.seat = seatFor(this.hello, this.grant, namesOfBands(this.served.stage.pool.world));
    } catch {
      return this.end(new Refusal('band-gone', 'The world has gone back to a time without this band.'));
    }
    this.stage = this.served.stage;
    this.watcher.startOver(this.stage.pool.world);
    return this.enter();
  }

  /** Only in a turn. */
  private async showAfresh(): Promise<void> {
    const { stage, seat, watcher } = this;
    await stage.broadcast.audienceOf(seat.fog).send('keyframe', [watcher]);
    await stage.broadcast.channelOf(seat).sendBand([watcher]);
  }

  async look({ rect, detail }: View): Promise<void> {
    this.watcher.look(rect, detail === 'density');
    await this.showIfStill();
  }

  /** For when a slow client has read all that it was sent. */
  async catchUp(): Promise<void> {
    if (!this.watcher.isBehind) return;
    this.watcher.isBehind = false;
    await this.showIfStill();
  }

  order(order: Order): void {
    const { desk, broadcast } = this.stage;
    desk.take(order, { watcher: this.watcher, channel: broadcast.channelOf(this.seat) });
  }

  async step({ ticks = 1 }: Step): Promise<void> {
    if (!this.served.pace.lockstep) throw new Refusal('not-lockstep', 'Only a server in --lockstep takes steps.');
    if (this.grant.role === 'spectator') throw new Refusal('no-band', 'A spectator cannot step the world.');
    this.line.wire.tell({ type: 'stepped', tick: await this.served.step(this, this.seat.band, ticks) });
  }

  end(reason: Refusal): void {
    this.line.refuse(reason);
    this.leave();
  }

  leave(): void {
    this.stage.broadcast.leave(this.watcher, this.seat);
    this.served.release(this);
  }

  /** No tick is coming to show it anything. */
  private async showIfStill(): Promise<void> {
    const { served, line } = this;
    if (!served.standsStill) return;
    const show = async () => line.isOpen && this.showAfresh();
    await served.query(this.grant, line.address, 'view', () => served.inTurn(show));
  }
}
