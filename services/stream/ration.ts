import { RATIONED_CREATURES } from './limits.ts';

export interface Claim {
  /** As so many creatures written in JSON. */
  cost: number;
  /** The tick at which whoever has waited longest for it last had a picture. */
  since: number;
}

/** What a send may spend on JSON snapshots and overviews, which are made for each view and not for each tile. */
export class Ration {
  private saved = 0;

  /** The cheapest are granted at every send. The rest take turns, and so get their pictures less often. */
  grant<Kind extends Claim>(claims: Kind[]): Kind[] {
    const granted: Kind[] = [];
    const dear: Kind[] = [];
    let spent = 0;
    for (const claim of claims.toSorted((a, b) => a.cost - b.cost)) {
      spent += claim.cost;
      (spent <= RATIONED_CREATURES.atEverySend ? granted : dear).push(claim);
    }
    this.saved = Math.min(0, this.saved) + RATIONED_CREATURES.inTurns;
    for (const claim of dear.sort((a, b) => a.since - b.since)) {
      if (this.saved <= 0) break;
      this.saved -= claim.cost;
      granted.push(claim);
    }
    return granted;
  }
}
