import { proxy, wrap } from 'comlink';
import type { Application } from 'pixi.js';
import type { Welcome } from '../proto/messages.ts';
import type { Access } from './net/access.ts';
import { fetchPopulation } from './net/api.ts';
import { Band } from './net/band.ts';
import type { Connection, News } from './net/feed.ts';
import type { OpenFeed } from './net/feed-worker.ts';
import { type Watch, watchFor } from './net/watch.ts';
import { Camera } from './scene/camera.ts';
import { Scene } from './scene/scene.ts';
import { explainFailure } from './ui/failure.ts';
import { showHud } from './ui/hud.tsx';

const REFRESH_MS = 100;
const POLL_MS = 2000;
const NOTICE_MS = 5000;
/** Pixels to the foot, at least, on going back to the band. */
const BAND_SCALE = 2;

/** Joins the feed, the scene and the HUD. */
export class Viewer {
  readonly camera: Camera;
  scene: Scene | undefined;
  private readonly feed;
  private connection: Connection = { state: 'connecting' };
  private watch: Watch | undefined;
  private tick = 0;
  private population: number | undefined;
  private notice = { text: '', until: 0 };

  constructor(
    private readonly app: Application,
    private readonly access: Access,
  ) {
    this.camera = new Camera(app.renderer);
    app.stage.addChild(this.camera.viewport);
    const worker = new Worker(new URL('./net/feed-worker.ts', import.meta.url), { type: 'module' });
    this.feed = wrap<OpenFeed>(worker)(
      access,
      proxy((news: News) => this.hear(news)),
    );
    setInterval(() => this.refresh(), REFRESH_MS);
    setInterval(() => this.poll(), POLL_MS);
  }

  showBand(): void {
    const place = this.scene?.band.place;
    if (place) this.camera.lookAt(place.x, place.z, Math.max(this.camera.scale, BAND_SCALE));
  }

  async sendBand(x: number, z: number): Promise<void> {
    if (this.scene?.band.lead === undefined) return this.announce('You have no band to send.');
    const { destination } = this.scene;
    destination.plant(x, z);
    this.notice.until = 0;
    const refusal = await (await this.feed).sendBand(x, z);
    if (refusal === undefined) return;
    destination.reject();
    this.announce(`The band was not sent. ${refusal}`);
  }

  private hear(news: News): void {
    if (news.type === 'connection') this.connection = news.connection;
    else if (news.type === 'welcome') this.enter(news);
    else if (news.type === 'band') this.scene?.band.update(news);
    else if (news.type === 'receipt') {
      this.scene?.destination.follow(news);
      if (news.status === 'failed') this.announce(explainFailure(news, this.scene?.band.party ?? []));
    } else {
      this.tick = news.tick;
      this.scene?.take(news);
    }
  }

  private enter(welcome: Welcome): void {
    this.scene?.destroy();
    this.camera.enterWorld(welcome.size, welcome.focus);
    this.scene = new Scene(this.access, welcome, new Band(this.access, welcome), this.camera);
    this.app.stage.addChild(this.scene.overlay);
    this.connection = { state: 'live' };
    this.tick = welcome.tick;
    this.watch = undefined;
    this.refresh();
    void this.poll();
  }

  private announce(text: string): void {
    this.notice = { text, until: performance.now() + NOTICE_MS };
  }

  private async poll(): Promise<void> {
    if (this.connection.state !== 'live' || document.hidden) return;
    const [population] = await Promise.allSettled([fetchPopulation(this.access), this.scene?.band.locate()]);
    // A failure needs no word of its own: the socket reports the outage, and the next poll tries again.
    if (population.status === 'fulfilled') this.population = population.value;
  }

  private refresh(): void {
    const { scene, camera } = this;
    const watch = scene && watchFor(camera.view, 1 / camera.scale, this.watch);
    if (watch && watch !== this.watch) void this.feed.then((feed) => feed.view(watch.rect, watch.detail));
    this.watch = watch;
    showHud({
      connection: this.connection,
      hasToken: this.access.token !== undefined,
      notice: performance.now() < this.notice.until ? this.notice.text : undefined,
      world: scene && {
        tick: this.tick,
        population: this.population,
        species: scene.welcome.species,
        showsDensity: scene.overview !== undefined,
        hasBand: scene.band.lead !== undefined,
        pixelsPerFoot: camera.scale,
      },
      showBand: () => this.showBand(),
      showWorld: () => camera.showWorld(),
    });
  }
}
