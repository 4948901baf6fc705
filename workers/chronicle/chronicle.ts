import type { ChronicleEntry, Standing } from '../../proto/chronicle.ts';
import { TICKS_PER_SECOND } from '../sim/index.ts';
import type { Deed, News } from './deed.ts';
import { countDeed, noRecords, type Records, rankBands } from './records.ts';
import { describeTrend, type Trend, trendOf } from './trends.ts';

/** For each band, for the world's own, and for all together. */
export const MAX_ENTRIES = { each: 200, inAll: 10_000 };
/** Blows with no longer gap than this are one raid. */
const RAID_GAP = 120 * TICKS_PER_SECOND;

interface Entry extends Omit<ChronicleEntry, 'band'> {
  publicText?: string;
  /** A band's firsts outlast its other entries. */
  isFirst?: boolean;
}

interface BandHistory {
  entries: Entry[];
  records: Records;
  firsts: string[];
  foundedAt?: number;
  raidedAt?: number;
}

/** It is stored as JSON, so a field that is added must be optional. */
interface State {
  world: Entry[];
  /** By the band's number. */
  bands: Record<number, BandHistory>;
  trends: [species: string, trend: Trend][];
}

export interface ChronicleQuery {
  /** The band that asks, or null for one who sees everything. */
  fog: number | null;
  /** Only this band's entries. */
  band?: number;
  /** After the one, and up to the other. */
  since?: number;
  until?: number;
  limit: number;
}

function dropOldest(entries: Entry[]): void {
  entries.splice(
    Math.max(
      0,
      entries.findIndex(({ isFirst }) => !isFirst),
    ),
    1,
  );
}

/** What has happened that matters, and each band's records. It is saved with the world's state, but is no part of its hash. */
export class Chronicle {
  private readonly state: State;
  private size: number;

  constructor(saved?: Uint8Array) {
    this.state = saved ? JSON.parse(new TextDecoder().decode(saved)) : { world: [], bands: {}, trends: [] };
    this.size = this.lists.reduce((sum, { length }) => sum + length, 0);
  }

  private get lists(): Entry[][] {
    return [this.state.world, ...Object.values(this.state.bands).map(({ entries }) => entries)];
  }

  save(): Uint8Array {
    return new TextEncoder().encode(JSON.stringify(this.state));
  }

  add({ deeds, seasons, counts, removedBands }: News): void {
    for (const deed of deeds) this.addDeed(deed);
    const trends = counts.flatMap((count) => this.followTrend(count));
    for (const entry of [...seasons, ...trends].sort((a, b) => a.tick - b.tick)) this.append(this.state.world, entry);
    for (const band of removedBands) {
      this.size -= this.state.bands[band]?.entries.length ?? 0;
      delete this.state.bands[band];
    }
  }

  foundedAt(band: number): number | undefined {
    return this.state.bands[band]?.foundedAt;
  }

  /** The newest `limit`, oldest first, and any more of the first one's tick, so that paging by tick misses none. */
  read(names: string[], { fog, band: wanted, since = -1, until = Infinity, limit }: ChronicleQuery) {
    const within = (entries: Entry[]) =>
      entries.slice(
        entries.findLastIndex(({ tick }) => tick <= since) + 1,
        entries.findLastIndex(({ tick }) => tick <= until) + 1,
      );
    const found: ChronicleEntry[] = wanted === undefined ? within(this.state.world) : [];
    names.forEach((name, band) => {
      if (name === '' || band !== (wanted ?? band)) return;
      for (const { tick, kind, text, publicText, x, z } of within(this.state.bands[band]?.entries ?? [])) {
        if (fog === null || fog === band) found.push({ tick, kind, text, band: name, x, z });
        else if (publicText) found.push({ tick, kind, text: publicText, band: name });
      }
    });
    found.sort((a, b) => a.tick - b.tick);
    const first = found.findIndex(({ tick }) => tick >= (found.at(-limit)?.tick ?? 0));
    return { entries: found.slice(first), more: first > 0 };
  }

  standings(names: string[], tick: number): Standing[] {
    const bands = names.map((name, band): [string, Records] => [name, this.state.bands[band]?.records ?? noRecords()]);
    return rankBands(
      bands.filter(([name]) => name !== ''),
      tick,
    );
  }

  private addDeed(deed: Deed): void {
    const { tick, band, kind, x, z, first, publicText } = deed;
    this.state.bands[band] ??= { entries: [], records: noRecords(), firsts: [] };
    const history = this.state.bands[band];
    countDeed(history.records, deed);
    if (kind === 'founding') history.foundedAt = tick;
    if (kind === 'raid') {
      const goesOn = tick - (history.raidedAt ?? -Infinity) <= RAID_GAP;
      history.raidedAt = tick;
      if (goesOn) return;
    }
    if (first && !history.firsts.includes(first.key)) {
      history.firsts.push(first.key);
      this.append(history.entries, { tick, kind, text: first.text, publicText, x, z, isFirst: true });
    } else if (deed.text) this.append(history.entries, { tick, kind, text: deed.text, publicText, x, z });
  }

  private followTrend({ tick, species, share }: News['counts'][number]): Entry[] {
    const trends = new Map(this.state.trends);
    const before = trends.get(species) ?? 'usual';
    const trend = trendOf(share, before);
    if (trend === before) return [];
    this.state.trends = [...trends.set(species, trend)];
    const words = describeTrend(species, trend, before);
    return words ? [{ tick, ...words }] : [];
  }

  /** When all together have too many, the longest list gives way, so a quiet band loses nothing to busy ones. */
  private append(entries: Entry[], entry: Entry): void {
    if (entries.length >= MAX_ENTRIES.each) dropOldest(entries);
    else if (this.size >= MAX_ENTRIES.inAll) dropOldest(this.lists.reduce((a, b) => (b.length > a.length ? b : a)));
    else this.size++;
    entries.push(entry);
  }
}
