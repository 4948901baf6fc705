import type { ChronicleAnswer, ChronicleEntry, Presence, Standings } from '../../proto/chronicle.ts';
import type { Away } from '../../proto/messages.ts';
import { read } from '../net/api.ts';
import type { WorldState } from './world-state.ts';

const EVERY_MS = 3000;
const SHOWN = 200;
/** The band's own news tells of its other entries as they happen. */
const OWN_HEADLINES = ['kill'];

/** The chronicle, the standings and the host's list of bands. Each is fetched only while its sheet is open. */
export class ChronicleReader {
  openSheet: string | undefined;
  onlyOwn = false;
  chronicle: ChronicleAnswer | undefined;
  standings: Standings | undefined;
  bands: (Presence & { name: string })[] | undefined;
  away: Away | undefined;
  private toldThrough: number;

  constructor(private readonly state: WorldState) {
    const { polls, access, welcome } = state;
    this.toldThrough = welcome.tick;
    const whileOpen = (sheet: string) => () => (this.openSheet === sheet ? state.tick : undefined);
    for (const onlyOwn of [false, true]) {
      const band = onlyOwn ? `&band=${encodeURIComponent(welcome.band ?? '')}` : '';
      polls.add(
        EVERY_MS,
        () => (this.onlyOwn === onlyOwn ? whileOpen('chronicle')() : undefined),
        async () => {
          this.chronicle = await read(access, `chronicle?limit=${SHOWN}${band}`);
        },
      );
    }
    polls.add(EVERY_MS, whileOpen('standings'), async () => {
      this.standings = await read(access, 'standings');
    });
    // Players come and go even while the world stands still.
    polls.add(
      EVERY_MS,
      () => (this.openSheet === 'host' ? performance.now() : undefined),
      () => this.readBands(),
    );
    polls.add(
      EVERY_MS,
      () => (state.canCommand ? state.tick : undefined),
      () => this.tellHeadlines(),
    );
  }

  async readBands(): Promise<void> {
    this.bands = await read(this.state.access, 'admin/bands');
  }

  private async tellHeadlines(): Promise<void> {
    const { access, notices, welcome } = this.state;
    const { tick, entries } = await read<ChronicleAnswer>(access, `chronicle?since=${this.toldThrough}`);
    this.toldThrough = tick;
    const isOwn = ({ band }: ChronicleEntry) => band === welcome.band;
    const own = entries.findLast((entry) => isOwn(entry) && OWN_HEADLINES.includes(entry.kind));
    const other = entries.findLast((entry) => !isOwn(entry) && (welcome.fog || entry.band === undefined));
    if (own) notices.announce('own deed', own.text, 'good');
    if (other) notices.announce('headline', other.text, 'plain');
  }
}
