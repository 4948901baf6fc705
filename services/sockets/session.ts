import type { Away } from '../../proto/messages.ts';
import type { Hello, Move, Order, Step, Strike, View } from '../../proto/schemas.ts';
import { scoreOf } from '../../workers/queries/goals.ts';
import { namesOfBands } from '../../workers/sim/index.ts';
import type { Grant } from '../access/token-store.ts';
import { accountOf, runsGame, senderOf, type Viewpoint, viewpointFor } from '../access/viewpoint.ts';
import { BAND_REMOVED, ClientError } from '../client-error.ts';
import type { ServedWorld } from '../host/served-world.ts';
import type { Client } from '../host/supervisor.ts';
import type { WorldInstance } from '../host/world-instance.ts';
import { awayMessage } from '../social/away.ts';
import { Watcher } from '../stream/watcher.ts';
import type { SocketWriter } from './socket-writer.ts';
import { welcomeFor } from './welcome.ts';

interface Transport {
  output: SocketWriter;
  address: string;
  readonly isOpen: boolean;
  refuse(error: unknown): void;
}

/** A client from its hello on: its place in the world, and what it may ask. */
export class Session implements Client {
  readonly grant: Grant;
  /** Whom its messages are charged to. Null if they are free: in lockstep, or from a game or an admin who commands no band. */
  readonly account: string | null;
  private readonly served: ServedWorld;
  private readonly transport: Transport;
  private readonly hello: Hello;
  private readonly watcher: Watcher;
  private instance: WorldInstance;
  private viewpoint: Viewpoint;
  /** Its band's score at its welcome or its last step, from which the next reward counts. */
  private score = 0;

  /** To be made, and to enter, in one query. */
  constructor(served: ServedWorld, transport: Transport, hello: Hello, grant: Grant) {
    this.served = served;
    this.transport = transport;
    this.hello = { ...hello, token: undefined };
    this.grant = grant;
    this.instance = served.instance;
    this.viewpoint = viewpointFor(hello, grant, namesOfBands(this.instance.pool.world));
    const account = accountOf({ id: grant.id, band: grant.band ?? hello.band ?? null }, transport.address);
    this.account = served.pace.lockstep || this.viewpoint.isGame ? null : account;
    this.watcher = new Watcher(this.instance.pool.world, transport.output, hello.format === 'json', account);
    this.watcher.wantsDetails = hello.details ?? this.viewpoint.fog !== null;
    if (hello.view) this.watcher.look(hello.view.rect, hello.view.detail === 'density');
  }

  /** The welcome, a keyframe, the standing orders, and then what was missed. */
  async enter(since?: number): Promise<void> {
    const { served, instance, viewpoint, watcher } = this;
    const away = served.clients.has(this) ? null : this.missedWhileAway();
    this.noteSeen();
    served.clients.add(this);
    if (viewpoint.band !== null) this.score = scoreOf(instance.pool.world, viewpoint.band);
    const sender = senderOf(viewpoint);
    this.transport.output.isUrgent = viewpoint.band !== null || this.grant.role === 'game';
    instance.broadcast.join(watcher, viewpoint);
    const channel = instance.broadcast.channelOf(viewpoint);
    if (sender !== null) await instance.intake.loadBand(sender);
    watcher.output.tell(await welcomeFor(served, channel, this.grant));
    await instance.broadcast.showAfreshTo(watcher, viewpoint);
    if (away) watcher.output.tell(away);
    if (since !== undefined) channel.replay(watcher, since);
  }

  /** After a reset, a seek or a rebuild. It keeps its view. */
  async enterAgain(): Promise<void> {
    try {
      this.viewpoint = viewpointFor(this.hello, this.grant, namesOfBands(this.served.instance.pool.world));
    } catch {
      return this.end(new ClientError('band-gone', 'The world has gone back to a time without this band.'));
    }
    this.instance = this.served.instance;
    this.watcher.startOver(this.instance.pool.world);
    return this.enter();
  }

  async loseBand(band: number): Promise<void> {
    if (this.viewpoint.band !== band) return;
    if (this.grant.band ?? this.hello.band) return this.end(BAND_REMOVED);
    this.instance.broadcast.leave(this.watcher, this.viewpoint);
    return this.enterAgain();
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

  order(order: Order | Strike): void {
    const { intake, broadcast } = this.instance;
    intake.take(order, { watcher: this.watcher, channel: broadcast.channelOf(this.viewpoint) });
  }

  move({ bodies }: Move): void {
    this.requireGame('move avatars');
    this.instance.runner.move(bodies);
  }

  strike(strike: Strike): void {
    this.requireGame('strike', strike.id);
    this.order(strike);
  }

  async step({ ticks = 1 }: Step): Promise<void> {
    if (!this.served.pace.lockstep) throw new ClientError('not-lockstep', 'Only a server in --lockstep takes steps.');
    if (this.grant.role === 'spectator') throw new ClientError('no-band', 'A spectator cannot step the world.');
    const { band } = this.viewpoint;
    const { tick, soFar, without } = await this.served.step(this, band, ticks);
    const outcome = soFar && { ...soFar, reward: soFar.reward - this.score };
    this.score = soFar?.reward ?? 0;
    this.transport.output.tell({ type: 'stepped', tick, ...outcome, ...(without.length > 0 && { without }) });
  }

  end(reason: ClientError): void {
    this.transport.refuse(reason);
    this.leave();
  }

  leave(): void {
    if (this.served.clients.has(this)) this.noteSeen();
    this.instance.broadcast.leave(this.watcher, this.viewpoint);
    this.served.release(this);
  }

  private noteSeen(): void {
    const { band } = this.viewpoint;
    if (band !== null) this.served.attendance.note([band], this.instance.pool.world.tick);
  }

  /** Null unless its band has played before, and has no other connection. */
  private missedWhileAway(): Away | null {
    const {
      served,
      instance: { pool, broadcast },
      viewpoint: { band, fog },
    } = this;
    if (band === null || served.options.playback || broadcast.socketsOf(band) > 0) return null;
    const since = served.attendance.lastTickOf(pool, band);
    return since === null ? null : awayMessage(pool, band, fog, since);
  }

  private requireGame(deed: string, id?: string): void {
    if (!runsGame(this.grant)) throw new ClientError('not-game', `Only a game's token or an admin's may ${deed}.`, id);
  }

  /** No tick is coming to show it anything. */
  private async showIfStill(): Promise<void> {
    const { served, transport } = this;
    if (!served.isStill) return;
    const show = async () => transport.isOpen && this.instance.broadcast.showAfreshTo(this.watcher, this.viewpoint);
    await served.runQuery(this.grant, transport.address, 'view', show);
  }
}
