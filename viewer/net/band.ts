import type { Welcome } from '../../proto/messages.ts';
import type { Access } from './access.ts';
import { fetchWhereabouts } from './api.ts';
import type { LinkedFrame } from './frames.ts';

/** Keeps track of who leads the player's band and where, also while the band is out of view. */
export class Band {
  /** The band's code in frames, or undefined for a spectator. */
  readonly code: number | undefined;
  place: { x: number; z: number } | undefined;
  /** Those not known to be dead, in the order in which they would lead. */
  private readonly succession: number[];

  constructor(
    private readonly access: Access,
    { band, bands, lead, party }: Welcome,
  ) {
    this.code = band === null ? undefined : bands.indexOf(band);
    const others = party.map(({ id }) => id).filter((id) => id !== lead);
    this.succession = lead === null ? [] : [lead, ...others.sort((a, b) => a - b)];
  }

  get lead(): number | undefined {
    return this.succession[0];
  }

  notice(frame: LinkedFrame): void {
    const place = this.lead === undefined ? -1 : frame.id.indexOf(this.lead);
    if (place < 0) return;
    if (frame.alive[place]) this.place = { x: frame.x[place], z: frame.z[place] };
    else this.loseLead();
  }

  async locate(): Promise<void> {
    for (let asked = this.lead; asked !== undefined; asked = this.lead) {
      const found = await fetchWhereabouts(this.access, asked);
      if (asked !== this.lead) continue;
      if (found?.alive) {
        this.place = { x: found.x, z: found.z };
        return;
      }
      this.loseLead();
    }
  }

  private loseLead(): void {
    this.succession.shift();
    if (this.lead === undefined) this.place = undefined;
  }
}
