import type { Welcome } from '../../proto/messages.ts';
import type { FeedMessage } from '../net/feed.ts';
import { BandNews } from './band-news.ts';
import { ChronicleReader } from './chronicle.ts';
import { EditTools } from './edit-tools.ts';
import { EventLog } from './event-log.ts';
import { Inspection } from './inspection.ts';
import { Landmarks } from './landmarks.ts';
import { OddsPoller } from './orders/odds-poller.ts';
import { OrderMenu } from './orders/order-menu.ts';
import { OrderReports } from './orders/order-reports.ts';
import { OrderSender, type SendOrder } from './orders/order-sender.ts';
import { SightPoller } from './sight-poller.ts';
import { TickMonitor } from './tick-monitor.ts';
import { Tour } from './tour.ts';
import { type PageParts, WorldState } from './world-state.ts';
import { WorldStats } from './world-stats.ts';

/** One world's state and the features that work on it. Each welcome begins another, since the world may have changed. */
export class Session extends WorldState {
  readonly eventLog = new EventLog();
  readonly inspection = new Inspection(this);
  readonly sight = new SightPoller(this, this.inspection);
  readonly stats = new WorldStats(this);
  readonly odds = new OddsPoller(this, this.inspection);
  readonly news = new BandNews(this, this.inspection);
  readonly tour = new Tour(this, this.inspection);
  readonly tickMonitor = new TickMonitor(this.welcome.tickRate);
  readonly menu = new OrderMenu(this.band, this.welcome, (order) => this.sender.give(order));
  readonly edits = new EditTools(this);
  readonly reader = new ChronicleReader(this);
  readonly sender: OrderSender;
  readonly landmarks: Landmarks;
  private readonly reports = new OrderReports(this);

  constructor(welcome: Welcome, page: PageParts, send: SendOrder) {
    super(welcome, page);
    this.sender = new OrderSender(this, this.reports, send);
    this.landmarks = new Landmarks(this, this.inspection, this.sender);
    this.tickMonitor.restart(this.tick, performance.now());
  }

  handle(message: Exclude<FeedMessage, { type: 'welcome' | 'connection' | 'announcement' }>): void {
    if (message.type === 'band') {
      this.news.compare(message);
      this.band.update(message);
      this.reports.rememberStanding();
    } else if (message.type === 'bands') this.welcome.bands = message.bands;
    else if (message.type === 'away') this.reader.away = message;
    else if (message.type === 'species') {
      this.welcome.species = message.species;
      this.scene.rebuildSprites();
    } else if (message.type === 'walls') {
      this.welcome.wallsEdition = message.edition;
      this.scene.land.repaint([...message.added, ...message.removed].map(({ rect }) => rect));
    } else if (message.type === 'settings') Object.assign(this.welcome, message, { type: 'welcome' });
    else if (message.type === 'pace') {
      this.pace = message;
      this.tick = message.tick;
      this.tickMonitor.restart(message.tick, performance.now());
    } else if (message.type === 'receipt') {
      this.reports.tellEnding(message);
    } else if (message.type === 'event') {
      this.scene.take(message);
      this.news.hear(message);
      this.eventLog.add(message, (id) => this.mention(id));
    } else {
      this.tick = message.tick;
      this.tickMonitor.record(message.tick, performance.now());
      this.scene.take(message, this.pace.paused || this.pace.lockstep);
      if (message.type === 'frame') this.band.notice(message);
    }
  }
}
