import { Fault } from './checks/fault.ts';

/** The orders that visitors have sent, and from the reference's verdicts and events the receipts that each is owed. */
export class Postbag {
  private readonly sent = new Map();
  private readonly bySerial = new Map();
  /** Those that the server has taken, and must enter in its next tick. */
  private readonly waiting = new Set();

  get size(): number {
    return this.sent.size;
  }

  sentBy(visitor) {
    return [...visitor.orderIds].map((id) => this.sent.get(id).order);
  }

  /** For a new order or a repeat. */
  post(sender, order) {
    const letter = this.sent.get(order.id) ?? { order, sender, first: null, repeats: 0 };
    this.sent.set(order.id, letter);
    sender.orderIds.add(order.id);
    if (letter.first) sender.owed.push({ ...letter.first, duplicate: true });
    else if (this.waiting.has(letter)) letter.repeats++;
    else this.waiting.add(Object.assign(letter, { repeats: 0 }));
  }

  /** A server that stops takes the orders that have not entered with it. */
  dropWaiting() {
    this.waiting.clear();
  }

  /** `records` are the tick's journal. `listeners` are the visitors to whom receipts will come, now or by `since`. */
  deliver(records, { tick, verdicts, events }, listeners) {
    const tell = ({ sender }, receipt, wanted = (_visitor) => true) => {
      for (const visitor of listeners)
        if (visitor.hello.band === sender.hello.band && wanted(visitor)) visitor.owed.push(receipt);
    };
    records.forEach(({ orderId: id }, index) => {
      if (id === undefined) return;
      const letter = this.sent.get(id);
      if (!this.waiting.delete(letter)) throw new Fault('journal', `the order ${id} entered, and was not waiting`);
      const isSender = (visitor) => visitor === letter.sender;
      const verdict = verdicts[index];
      letter.first = { ...verdict, id, tick };
      if (verdict.status === 'accepted') this.bySerial.set(verdict.order, letter);
      tell(letter, letter.first, (visitor) => verdict.status === 'accepted' || isSender(visitor));
      for (let count = 0; count < letter.repeats; count++) tell(letter, { ...letter.first, duplicate: true }, isSender);
    });
    for (const { order } of this.waiting) throw new Fault('journal', `the order ${order.id} is not in tick ${tick}`);
    for (const { kind, order, creature, status, code } of events) {
      const letter = kind === 'order' && status !== 'accepted' && this.bySerial.get(order);
      if (letter) tell(letter, { id: letter.order.id, creature, status, code, tick });
    }
  }
}
