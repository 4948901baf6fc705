import { proxy, wrap } from 'comlink';
import type { Application } from 'pixi.js';
import type { Welcome } from '../proto/messages.ts';
import { Pointer } from './input/pointer.ts';
import { type Layout, layoutOf } from './layout.ts';
import type { Connection, FeedMessage } from './net/feed.ts';
import type { OpenFeed } from './net/feed-worker.ts';
import { type Invitation, tokenInAddress } from './net/invitation.ts';
import { NOWHERE, watchFor, withMargin } from './net/watch.ts';
import { AddressBar } from './play/address-bar.ts';
import { ClockQueue } from './play/clock-queue.ts';
import type { EditTools } from './play/edit-tools.ts';
import { Introductions } from './play/introductions.ts';
import { Notices } from './play/notices.ts';
import { Session } from './play/session.ts';
import { Sounds } from './play/sounds.ts';
import { Camera } from './scene/camera.ts';
import { Overlays } from './scene/overlays/overlays.ts';
import { TerrainLayer } from './scene/terrain/terrain-layer.ts';

/** Pixels to the foot, at least, on going to the band or to an event. */
const CLOSE_SCALE = 2;

export type SheetName =
  | 'more'
  | 'legend'
  | 'events'
  | 'statistics'
  | 'time'
  | 'help'
  | 'edit'
  | 'landmarks'
  | 'chronicle'
  | 'away'
  | 'standings'
  | 'host'
  | 'link';

/** Joins the feed, the picture and the user, across any number of connections. */
export class Viewer {
  readonly camera: Camera;
  readonly notices = new Notices();
  readonly address = new AddressBar();
  readonly introductions = new Introductions();
  readonly clock: ClockQueue;
  readonly sounds: Sounds;
  readonly overlays: Overlays;
  session: Session | undefined;
  connection: Connection = { state: 'connecting' };
  sheet: SheetName | undefined;
  /** The host's latest, until it has been read. */
  announcement: string | undefined;
  framesDrawn = 0;
  hasLostGraphics = false;
  private drawn = '';
  private readonly pointer: Pointer;
  private readonly feed;

  constructor(
    app: Application,
    readonly invitation: Invitation,
    feedWorker: Worker,
  ) {
    this.clock = new ClockQueue(invitation.access, this.notices);
    this.feed = wrap<OpenFeed>(feedWorker)(
      invitation.access,
      proxy((message: FeedMessage) => this.handle(message)),
    );
    this.camera = new Camera(app.renderer);
    this.camera.onPan = () => this.stopFollowing();
    this.sounds = new Sounds(this.camera);
    this.overlays = new Overlays(app.canvas.parentElement as HTMLElement, app.renderer.resolution);
    app.stage.addChild(this.camera.viewport, this.overlays.fogLayer.mesh);
    this.pointer = new Pointer(this, app.canvas);
  }

  get layout(): Layout {
    return layoutOf(innerWidth, innerHeight);
  }

  /** While their sheet is open, they take the clicks and taps on the map. */
  get editTools(): EditTools | undefined {
    return this.sheet === 'edit' ? this.session?.edits : undefined;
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
    session.reader.openSheet = this.sheet;
    this.pointer.refresh();
    session.odds.hovered = this.pointer.hovered;
    session.polls.run(now);
    session.tour.advance(now);
  }

  toggleSheet(sheet: SheetName): void {
    this.sheet = this.sheet === sheet ? undefined : sheet;
  }

  toggleRemembering(): void {
    const { invitation, notices } = this;
    invitation.isRemembered = !invitation.isRemembered;
    this.introductions.endRememberingOffer();
    notices.say(
      invitation.isRemembered ? 'This device will let you back in.' : 'This device has forgotten your invitation.',
    );
  }

  /** Inspects a creature, and selects it if it is the band's. Picking nobody clears both, but goes on following. */
  pick(id: number | undefined): void {
    if (!this.session) return;
    const { inspection, band, tour } = this.session;
    if (id === undefined || band.has(id)) band.select(id === undefined ? [] : [id]);
    if (id === undefined) {
      inspection.close();
      return;
    }
    if (id !== inspection.id) tour.isOn = false;
    inspection.pick(id);
    this.sheet = undefined;
  }

  showNextHunt(): void {
    this.sheet = undefined;
    void this.session?.tour.showNext();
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

  stopFollowing(): void {
    if (!this.session) return;
    this.session.inspection.stopFollowing();
    this.session.tour.isOn = false;
  }

  private handle(message: FeedMessage): void {
    this.invalidate();
    if (message.type === 'connection') {
      this.connection = message.connection;
      if (this.connection.state === 'refused') this.invitation.noteRefusal();
    } else if (message.type === 'welcome') this.startSession(message);
    else if (message.type === 'announcement') this.announcement = message.text;
    else this.session?.handle(message);
    if (message.type === 'away' && message.entries.length > 0) this.sheet = 'away';
  }

  private startSession(welcome: Welcome): void {
    const { camera, notices, session: before } = this;
    const { access } = this.invitation;
    const isRestart = before !== undefined && !welcome.replay && welcome.tick === 0 && this.connection.state === 'live';
    const isSeek = before !== undefined && welcome.replay && this.connection.state === 'live';
    before?.scene.destroy();
    if (!isSeek) before?.scene.land.destroy();
    else if (before.welcome.wallsEdition !== welcome.wallsEdition) before.scene.land.repaint([[0, 0, ...welcome.size]]);
    camera.enterWorld(welcome.size, welcome.focus);
    this.session = new Session(
      welcome,
      {
        access,
        camera,
        notices,
        land: isSeek ? before.scene.land : new TerrainLayer(access, welcome.size, welcome.covers ?? []),
        playSound: (noise, x, z) => this.sounds.play(noise, x, z),
        isTouch: matchMedia('(pointer: coarse)').matches,
      },
      async (order) => (await this.feed).order(order),
    );
    if (isRestart) notices.clearAll();
    if (this.sheet === 'away') this.sheet = undefined;
    if (!before || isRestart) {
      camera.show(welcome.intro?.view ?? welcome.focus);
      this.session.inspection.pick(welcome.intro?.follow, { follow: true, open: false });
    } else {
      const { id, isFollowing, isOpen } = before.inspection;
      this.session.inspection.pick(id, { follow: isFollowing, open: isOpen });
      this.session.tour.isOn = before.tour.isOn;
      this.session.stats.showsSquares = before.stats.showsSquares;
      if (isSeek) this.session.stats.world = before.stats.world;
    }
    this.connection = { state: 'live' };
    this.refresh(performance.now());
  }
}
