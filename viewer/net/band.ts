import type { Welcome } from '../../proto/messages.ts';
import type { Access } from './access.ts';
import { fetchWhereabouts } from './api.ts';
import type { LinkedFrame } from './frames.ts';

/** Keeps track of who leads the player's band and where, also while the band is out of view. */
export class Band {
  /** The band's code in frames, or undefined for a spectator. */
  readonly code: number | undefined;
  lead: number | undefined;
  party: Welcome['party'] = [];
  place: { x: number; z: number } | undefined;

  constructor(
    private readonly access: Access,
    welcome: Welcome,
  ) {
    this.code = welcome.band === null ? undefined : welcome.bands.indexOf(welcome.band);
    this.update(welcome);
  }

  update({ lead, party }: Pick<Welcome, 'lead' | 'party'>): void {
    this.lead = lead ?? undefined;
    this.party = party;
    if (lead === null) this.place = undefined;
  }

  notice(frame: LinkedFrame): void {
    const place = this.lead === undefined ? -1 : frame.id.indexOf(this.lead);
    if (place >= 0) this.place = { x: frame.x[place], z: frame.z[place] };
  }

  async locate(): Promise<void> {
    const asked = this.lead;
    const found = asked === undefined ? null : await fetchWhereabouts(this.access, asked);
    if (found && asked === this.lead) this.place = { x: found.x, z: found.z };
  }
}
