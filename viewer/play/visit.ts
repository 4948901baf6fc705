import type { Pace, Welcome } from '../../proto/messages.ts';
import type { Access } from '../net/access.ts';
import type { News, OrderRequest } from '../net/feed.ts';
import { Polls } from '../net/polls.ts';
import type { Watch } from '../net/watch.ts';
import type { Camera } from '../scene/camera.ts';
import type { Ear } from '../scene/creatures/effects.ts';
import { Scene } from '../scene/scene.ts';
import type { Land } from '../scene/terrain/land.ts';
import { Almanac } from './almanac.ts';
import { Band } from './band.ts';
import { Chronicle } from './chronicle.ts';
import { Clockwork } from './clockwork.ts';
import { Commander } from './commander.ts';
import { explainFailure } from './failure.ts';
import { Inspection } from './inspection.ts';
import { Lookout } from './lookout.ts';
import type { Notices } from './notices.ts';
import { OrderMenu } from './order-menu.ts';
import { Pulse } from './pulse.ts';
import { Tour } from './tour.ts';
import { capitalised, nounFor, withArticle } from './words.ts';

/** What outlasts a visit. */
export interface Surroundings {
  access: Access;
  camera: Camera;
  notices: Notices;
  land: Land;
  hear: Ear;
  send(order: OrderRequest): Promise<string | undefined>;
}

/** All that is known of one world. Each welcome begins another, since a restarted server may host a different one. */
export class Visit {
  readonly access: Access;
  readonly camera: Camera;
  readonly notices: Notices;
  readonly polls = new Polls();
  readonly chronicle = new Chronicle();
  readonly clockwork = new Clockwork(this);
  readonly band: Band;
  readonly scene: Scene;
  readonly pulse: Pulse;
  readonly inspection: Inspection;
  readonly lookout: Lookout;
  readonly almanac: Almanac;
  readonly tour: Tour;
  readonly commander: Commander;
  readonly menu: OrderMenu;
  pace: Pace;
  tick: number;
  watch: Watch | undefined;

  constructor(
    readonly welcome: Welcome,
    { access, camera, notices, land, hear, send }: Surroundings,
  ) {
    this.access = access;
    this.camera = camera;
    this.notices = notices;
    this.pace = welcome;
    this.tick = welcome.tick;
    this.pulse = new Pulse(welcome.tickRate);
    this.pulse.restart(this.tick, performance.now());
    this.band = new Band(welcome);
    this.scene = new Scene(land, welcome, this.band, camera, hear);
    this.inspection = new Inspection(this);
    this.lookout = new Lookout(this);
    this.almanac = new Almanac(this);
    this.tour = new Tour(this);
    this.commander = new Commander(this, send);
    this.menu = new OrderMenu(this.band, (order) => void this.commander.give(order));
  }

  /** A band member's name, or words such as "a dire wolf". */
  mention(id: number): string | undefined {
    if (this.band.knows(id)) return this.band.nameOf(id);
    const one = this.scene.find.byId(id);
    return one && withArticle(nounFor(one));
  }

  nameOf(id: number): string {
    const one = this.scene.find.byId(id);
    return this.band.knows(id) || !one ? this.band.nameOf(id) : capitalised(nounFor(one));
  }

  hear(news: Exclude<News, { type: 'welcome' | 'connection' }>): void {
    if (news.type === 'band') this.band.update(news);
    else if (news.type === 'bands') this.welcome.bands = news.bands;
    else if (news.type === 'species') {
      this.welcome.species = news.species;
      this.scene.recast();
    } else if (news.type === 'pace') {
      this.pace = news;
      this.tick = news.tick;
      this.pulse.restart(news.tick, performance.now());
    } else if (news.type === 'receipt') {
      const { creature = 0, status } = news;
      if (status === 'failed') this.notices.warn(explainFailure(news, this.mention(creature)));
    } else if (news.type === 'event') {
      this.scene.take(news);
      this.chronicle.add(news, (id) => this.mention(id));
    } else {
      this.tick = news.tick;
      this.pulse.beat(news.tick, performance.now());
      this.scene.take(news, this.pace.paused || this.pace.lockstep);
      if (news.type === 'frame') this.band.notice(news);
    }
  }
}
