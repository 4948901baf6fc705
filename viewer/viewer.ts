import { proxy, wrap } from 'comlink';
import type { Application } from 'pixi.js';
import type { Welcome } from '../proto/messages.ts';
import { Pointer } from './input/pointer.ts';
import { type Access, tokenInAddress } from './net/access.ts';
import type { Connection, FeedMessage } from './net/feed.ts';
import type { OpenFeed } from './net/feed-worker.ts';
import { NOWHERE, watchFor, withMargin } from './net/watch.ts';
import { AddressBar } from './play/address-bar.ts';
import { Notices } from './play/notices.ts';
import { Session } from './play/session.ts';
import { Sounds } from './play/sounds.ts';
import { Camera } from './scene/camera.ts';
import { Overlays } from './scene/overlays/overlays.ts';
import { TerrainLayer } from './scene/terrain/terrain-layer.ts';

/** Pixels to the foot, at least, on going to the band or to an event. */
const CLOSE_SCALE = 2;

export type SheetName = 'legend' | 'statistics' | 'help';

/** Joins the feed, the picture and the user, across any number of connections. */
export class Viewer {
  readonly camera: Camera;
  readonly notices = new Notices();
  readonly address = new AddressBar();
  readonly sounds: Sounds;
  readonly overlays: Overlays;
  session: Session | undefined;
  connection: Connection = { state: 'connecting' };
  sheet: SheetName | undefined;
  framesDrawn = 0;
  hasLostGraphics = false;
  private drawn = '';
  private readonly pointer: Pointer;
  private readonly feed;

  constructor(
    app: Application,
    readonly access: Access,
    feedWorker: Worker,
  ) {
    this.feed = wrap<OpenFeed>(feedWorker)(
      access,
      proxy((message: FeedMessage) => this.handle(message)),
    );
    this.camera = new Camera(app.renderer);
    this.camera.onPan = () => this.stopFollowing();
    this.sounds = new Sounds(this.camera);
    this.overlays = new Overlays(app.canvas.parentElement as HTMLElement, app.renderer.resolution);
    app.stage.addChild(this.camera.viewport, this.overlays.fogLayer.mesh);
    this.pointer = new Pointer(this, app.canvas);
  }

  /** Makes the next frame draw, even if nothing has moved. */
  invalidate(): void {
    this.drawn = '';
  }

  /** Returns false if nothing has changed, so that a world at rest costs next to nothing. */
  draw(now: number): boolean {
    const { session } = this;
    if (!session) return false;
    session.scene.playback.advance(now);
    session.inspection.steerCamera();
    this.camera.advance(now);
    const { scene, polls, sender } = session;
    const state = [
      this.camera.view,
      scene.playback.playhead,
      scene.land.changes,
      polls.answers,
      sender.flags.size,
      this.pointer.hovered,
      this.pointer.box,
    ].join();
    if (state === this.drawn) return false;
    this.drawn = state;
    this.framesDrawn++;
    scene.draw();
    this.overlays.draw(session, this.pointer, now);
    return true;
  }

  /** All that need not be done for every frame. */
  refresh(now: number): void {
    const { session, camera } = this;
    if (!session || this.connection.state !== 'live' || tokenInAddress()) return;
    this.address.sync(session, now);
    const watch = document.hidden ? NOWHERE : watchFor(camera.view, 1 / camera.scale, session.watch);
    if (watch !== session.watch) void this.feed.then((feed) => feed.view(withMargin(watch.rect), watch.detail));
    session.watch = watch;
    if (document.hidden) return;
    session.stats.isOpen = this.sheet === 'statistics';
    session.polls.run(now);
    session.tour.advance(now);
    this.pointer.refresh();
  }

  toggleSheet(sheet: SheetName): void {
    this.sheet = this.sheet === sheet ? undefined : sheet;
  }

  /** Inspects a creature, and selects it if it is the band's. Picking nobody clears both. */
  pick(id: number | undefined): void {
    if (!this.session) return;
    const { inspection, band, tour } = this.session;
    inspection.pick(id);
    tour.isOn = false;
    if (id === undefined || band.has(id)) band.select(id === undefined ? [] : [id]);
    if (id !== undefined) this.sheet = undefined;
  }

  /** For the keyboard: from the middle of the screen outward. */
  pickNext(): void {
    const { x, z } = this.camera.aim;
    const ids = (this.session?.scene.find.inside(this.camera.view) ?? [])
      .sort((a, b) => Math.hypot(a.x - x, a.z - z) - Math.hypot(b.x - x, b.z - z))
      .map(({ id }) => id);
    this.pick(ids[(ids.indexOf(this.session?.inspection.id ?? 0) + 1) % ids.length]);
  }

  goTo({ x, z }: { x: number; z: number }, scale = Math.max(this.camera.scale, CLOSE_SCALE)): void {
    this.stopFollowing();
    this.camera.flyTo(x, z, scale);
  }

  showBand(): void {
    if (this.session?.band.place) this.goTo(this.session.band.place);
  }

  private stopFollowing(): void {
    if (this.session) this.session.inspection.isFollowing = this.session.tour.isOn = false;
  }

  private handle(message: FeedMessage): void {
    this.invalidate();
    if (message.type === 'connection') this.connection = message.connection;
    else if (message.type === 'welcome') this.startSession(message);
    else this.session?.handle(message);
  }

  private startSession(welcome: Welcome): void {
    const { access, camera, notices, session: before } = this;
    const isSeek = before !== undefined && welcome.replay && this.connection.state === 'live';
    before?.scene.destroy();
    if (!isSeek) before?.scene.land.destroy();
    camera.enterWorld(welcome.size, welcome.focus);
    this.session = new Session(
      welcome,
      {
        access,
        camera,
        notices,
        land: isSeek ? before.scene.land : new TerrainLayer(access, welcome.size, welcome.covers ?? []),
        playSound: (noise, x, z) => this.sounds.play(noise, x, z),
      },
      async (order) => (await this.feed).order(order),
    );
    if (before) {
      this.session.inspection.pick(before.inspection.id, before.inspection.isFollowing);
      this.session.tour.isOn = before.tour.isOn;
      this.session.stats.showsSquares = before.stats.showsSquares;
      if (isSeek) this.session.stats.world = before.stats.world;
    }
    this.connection = { state: 'live' };
    this.refresh(performance.now());
  }
}
