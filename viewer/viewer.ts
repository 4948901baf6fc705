import { proxy, wrap } from 'comlink';
import type { Application } from 'pixi.js';
import type { Welcome } from '../proto/messages.ts';
import { Pointer } from './input/pointer.ts';
import { type Access, tokenInAddress } from './net/access.ts';
import type { Connection, News } from './net/feed.ts';
import type { OpenFeed } from './net/feed-worker.ts';
import { NOWHERE, watchFor, withSurroundings } from './net/watch.ts';
import { AddressBar } from './play/address-bar.ts';
import { Notices } from './play/notices.ts';
import { Sounds } from './play/sounds.ts';
import { Visit } from './play/visit.ts';
import { Camera } from './scene/camera.ts';
import { Marks } from './scene/marks/marks.ts';
import { Land } from './scene/terrain/land.ts';

/** Pixels to the foot, at least, on going to the band or to an event. */
const CLOSE_SCALE = 2;

export type SheetName = 'legend' | 'figures' | 'help';

/** Joins the feed, the picture and the user, across any number of connections. */
export class Viewer {
  readonly camera: Camera;
  readonly notices = new Notices();
  readonly address = new AddressBar(this);
  readonly sounds: Sounds;
  readonly marks: Marks;
  visit: Visit | undefined;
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
      proxy((news: News) => this.hear(news)),
    );
    this.camera = new Camera(app.renderer);
    this.camera.onPan = () => this.stopFollowing();
    this.sounds = new Sounds(this.camera);
    this.marks = new Marks(app.canvas.parentElement as HTMLElement, app.renderer.resolution);
    app.stage.addChild(this.camera.viewport, this.marks.veil.mesh);
    this.pointer = new Pointer(this, app.canvas);
  }

  /** Something has happened that may change the picture. */
  stir(): void {
    this.drawn = '';
  }

  /** Returns false if nothing has changed, so that a world at rest costs next to nothing. */
  draw(now: number): boolean {
    const { visit } = this;
    if (!visit) return false;
    visit.scene.playback.advance(now);
    visit.inspection.steerCamera();
    this.camera.advance(now);
    const { scene, polls, commander } = visit;
    const state = [
      this.camera.view,
      scene.playback.playhead,
      scene.land.changes,
      polls.answers,
      commander.flags.size,
      this.pointer.hovered,
      this.pointer.box,
    ].join();
    if (state === this.drawn) return false;
    this.drawn = state;
    this.framesDrawn++;
    scene.draw();
    this.marks.draw(visit, this.pointer, now);
    return true;
  }

  /** All that need not be done for every frame. */
  refresh(now: number): void {
    const { visit, camera } = this;
    if (!visit || this.connection.state !== 'live' || tokenInAddress()) return;
    this.address.sync(visit, now);
    const watch = document.hidden ? NOWHERE : watchFor(camera.view, 1 / camera.scale, visit.watch);
    if (watch !== visit.watch) void this.feed.then((feed) => feed.view(withSurroundings(watch.rect), watch.detail));
    visit.watch = watch;
    if (document.hidden) return;
    visit.almanac.isOpen = this.sheet === 'figures';
    visit.polls.run(now);
    visit.tour.advance(now);
    this.pointer.refresh();
  }

  toggleSheet(sheet: SheetName): void {
    this.sheet = this.sheet === sheet ? undefined : sheet;
  }

  /** Inspects a creature, and selects it if it is the band's. Picking nobody clears both. */
  pick(id: number | undefined): void {
    if (!this.visit) return;
    const { inspection, band, tour } = this.visit;
    inspection.pick(id);
    tour.isOn = false;
    if (id === undefined || band.has(id)) band.select(id === undefined ? [] : [id]);
    if (id !== undefined) this.sheet = undefined;
  }

  /** For the keyboard: from the middle of the screen outward. */
  pickNext(): void {
    const { x, z } = this.camera.aim;
    const ids = (this.visit?.scene.find.inside(this.camera.view) ?? [])
      .sort((a, b) => Math.hypot(a.x - x, a.z - z) - Math.hypot(b.x - x, b.z - z))
      .map(({ id }) => id);
    this.pick(ids[(ids.indexOf(this.visit?.inspection.id ?? 0) + 1) % ids.length]);
  }

  goTo({ x, z }: { x: number; z: number }, scale = Math.max(this.camera.scale, CLOSE_SCALE)): void {
    this.stopFollowing();
    this.camera.flyTo(x, z, scale);
  }

  showBand(): void {
    if (this.visit?.band.place) this.goTo(this.visit.band.place);
  }

  private stopFollowing(): void {
    if (this.visit) this.visit.inspection.isFollowing = this.visit.tour.isOn = false;
  }

  private hear(news: News): void {
    this.stir();
    if (news.type === 'connection') this.connection = news.connection;
    else if (news.type === 'welcome') this.enter(news);
    else this.visit?.hear(news);
  }

  private enter(welcome: Welcome): void {
    const { access, camera, notices, visit: before } = this;
    const isSeek = before !== undefined && welcome.replay && this.connection.state === 'live';
    before?.scene.destroy();
    if (!isSeek) before?.scene.land.destroy();
    camera.enterWorld(welcome.size, welcome.focus);
    this.visit = new Visit(welcome, {
      access,
      camera,
      notices,
      land: isSeek ? before.scene.land : new Land(access, welcome.size),
      hear: (noise, x, z) => this.sounds.play(noise, x, z),
      send: async (order) => (await this.feed).order(order),
    });
    if (before) {
      this.visit.inspection.pick(before.inspection.id, before.inspection.isFollowing);
      this.visit.tour.isOn = before.tour.isOn;
      this.visit.almanac.showsSquares = before.almanac.showsSquares;
      if (isSeek) this.visit.almanac.world = before.almanac.world;
    }
    this.connection = { state: 'live' };
    this.refresh(performance.now());
  }
}
