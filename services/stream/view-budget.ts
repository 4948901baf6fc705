import type { Watcher } from './watcher.ts';

/** A watcher's request for its next picture. */
export interface ViewRequest {
  watcher: Watcher;
  /** The cost of sending it to this socket. */
  own: number;
  /** The costs of its parts, by key. A part is paid for once a send, however many views share it. */
  parts: [key: string | number, cost: number][];
}

export interface ViewLimit {
  atEverySend: number;
  inTurns: number;
}

/** Limits the work of one send. Each account's cheapest views are served every time, and the rest take turns. */
export class ViewBudget {
  private readonly limit: ViewLimit;
  private saved = 0;

  constructor(limit: ViewLimit) {
    this.limit = limit;
  }

  /** Returns the requests that are granted, and skips the watchers of the others. */
  grant<Kind extends ViewRequest>(requests: Kind[]): Kind[] {
    const paid = new Set<string | number>();
    const priceOf = ({ own, parts }: ViewRequest) =>
      parts.reduce((sum, [key, cost]) => sum + (paid.has(key) ? 0 : cost), own);
    const granted: Kind[] = [];
    const pay = (request: Kind) => {
      const price = priceOf(request);
      for (const [key] of request.parts) paid.add(key);
      granted.push(request);
      return price;
    };

    // Ranked by the account's running total, so that many small views of one account cannot crowd out another's.
    const totals = new Map<string, number>();
    const ranked = requests.map((request) => ({ request, rank: priceOf(request) })).sort((a, b) => a.rank - b.rank);
    for (const entry of ranked) {
      entry.rank += totals.get(entry.request.watcher.account) ?? 0;
      totals.set(entry.request.watcher.account, entry.rank);
    }
    const deferred: Kind[] = [];
    let left = this.limit.atEverySend;
    for (const { request } of ranked.sort((a, b) => a.rank - b.rank)) {
      if (priceOf(request) <= left) left -= pay(request);
      else deferred.push(request);
    }

    this.saved = Math.min(0, this.saved) + this.limit.inTurns;
    for (const request of deferred.sort((a, b) => a.watcher.shownAt - b.watcher.shownAt)) {
      if (this.saved > 0) this.saved -= pay(request);
      else request.watcher.skip();
    }
    return granted;
  }
}
