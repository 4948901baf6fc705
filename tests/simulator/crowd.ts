import { namesOfBands } from '../../workers/sim/rules/bands/bands.ts';
import { Fault } from './checks/fault.ts';
import { checkReceipts } from './checks/receipts.ts';
import { checkViews, sceneFor } from './checks/views.ts';
import { drawOrder } from './draw/orders.ts';
import { Postbag } from './postbag.ts';
import { Visitor } from './visitor.ts';

const MOST_VISITORS = 5;

/** The visitors: who comes, goes, stalls, looks elsewhere and gives orders, and whether each is told the truth. */
export class Crowd {
  readonly postbag = new Postbag();
  readonly visitors: Visitor[] = [];
  /** Those who have been to this run of the server, which therefore keeps their receipts. */
  readonly known = new Set<Visitor>();
  private readonly chance;
  private readonly arena;
  private readonly reference;
  private readonly tally;

  constructor(chance, arena, reference, tally) {
    this.chance = chance;
    this.arena = arena;
    this.reference = reference;
    this.tally = tally;
  }

  get connected() {
    return this.visitors.filter(({ isConnected }) => isConnected);
  }

  /** Between ticks. */
  async act(service) {
    const { chance, visitors } = this;
    if (visitors.length < MOST_VISITORS && chance.oneIn(1 + 10 * visitors.length)) {
      const isSpectator = visitors.length > 0 && chance.oneIn(4);
      const seat = { band: chance.pick(namesOfBands(this.reference.world).filter(Boolean)), seeAll: chance.oneIn(3) };
      const format = chance.pick(['binary', 'binary', 'json']);
      visitors.push(new Visitor(`visitor-${visitors.length}`, { format, ...(!isSpectator && seat) }));
    }
    for (const visitor of visitors) {
      if (!visitor.isConnected) {
        if (chance.oneIn(this.known.has(visitor) ? 15 : 2)) await this.admit(visitor, service);
      } else if (chance.oneIn(visitor.canSend || visitor.isStalled ? 120 : 5)) {
        this.tally.add('clients', visitor.isStalled ? 'cut off while stalled' : 'left');
        await visitor.disconnect();
      } else if (visitor.isStalled) {
        if (chance.oneIn(12)) await this.resume(visitor);
      } else if (chance.oneIn(60)) {
        this.tally.add('clients', 'stalled');
        visitor.stall(!chance.oneIn(3));
      } else if (visitor.canSend) await this.speak(visitor);
    }
  }

  /** Notes what each may be shown of the reference's present tick. */
  noteScenes(visitors = this.connected) {
    const { world, creatures } = this.reference;
    for (const visitor of visitors) visitor.scenes.set(world.tick, sceneFor(visitor, world, creatures));
  }

  /** `dueTick` is the tick of which everyone who is reading must have a picture, if any. */
  async checkAll(dueTick) {
    const reading = this.connected.filter(({ isStalled }) => !isStalled);
    await Promise.all(reading.map((visitor) => visitor.settle()));
    for (const visitor of reading) this.check(visitor, dueTick);
  }

  /** Everyone is welcomed again, and the backlog goes, so those who are stalled first read what they are owed. */
  async expectRebuild() {
    for (const visitor of this.connected.filter(({ isStalled }) => isStalled)) await this.resume(visitor);
    this.forgetAbsent();
    this.noteScenes();
  }

  private async resume(visitor) {
    await visitor.resume();
    this.check(visitor);
  }

  /** A new run of the server has no backlog for those who are away. */
  private forgetAbsent() {
    for (const visitor of this.visitors.filter(({ isConnected }) => !isConnected)) {
      this.known.delete(visitor);
      visitor.owed = [];
    }
  }

  async dismiss() {
    await Promise.all(this.connected.map((visitor) => visitor.disconnect()));
    this.forgetAbsent();
    this.postbag.dropWaiting();
  }

  private check(visitor, dueTick?) {
    this.tally.add('checked', `${visitor.hello.format} pictures`, checkViews(visitor, dueTick));
    this.tally.add('checked', 'receipts', checkReceipts(visitor));
  }

  private async admit(visitor, service) {
    const caughtUp = await visitor.connect(service);
    this.tally.add('clients', caughtUp ? 'came back' : 'came');
    if (caughtUp?.lost && this.known.has(visitor)) throw new Fault('receipts', `${visitor.name}'s backlog was lost`);
    // What this run of the server did before the visitor first came to it is not owed, though some may be told.
    if (!this.known.has(visitor)) visitor.receipts = [];
    this.known.add(visitor);
    this.noteScenes([visitor]);
    this.check(visitor, this.reference.world.tick);
  }

  private async speak(visitor) {
    const { chance, arena, postbag } = this;
    const { band } = visitor.hello;
    if (chance.oneIn(40)) {
      const rect = chance.oneIn(3) ? undefined : arena.rect(chance, chance.between(1, 600), chance.between(1, 600));
      visitor.rect = rect;
      await visitor.send({ type: 'view', rect });
    } else if (band && chance.oneIn(3)) {
      const repeat = chance.oneIn(8) && chance.pick(postbag.sentBy(visitor).slice(-chance.pick([1, 3, 100])));
      const order = repeat || { id: `o${postbag.size}`, ...drawOrder(chance, arena, this.reference.creatures, band) };
      if (repeat) this.tally.add('clients', 'repeated an order');
      for (let copies = chance.oneIn(12) ? 2 : 1; copies > 0; copies--) {
        postbag.post(visitor, order);
        await visitor.send({ type: 'order', ...order });
      }
      this.check(visitor);
    }
  }
}
