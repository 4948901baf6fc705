import type { Calendar, History, Ledger, Load } from '../../proto/answers.ts';
import type { GoalReport } from '../../proto/goals.ts';
import type { SpeciesSummary } from '../../proto/messages.ts';
import { read } from '../net/api.ts';
import type { WorldState } from './world-state.ts';

const EVERY_MS = 2000;
const CALENDAR_MS = 10_000;
const LEDGER_MS = 5000;

interface Census {
  population: number;
  census: Record<string, number>;
  history?: History;
  goals?: GoalReport[];
}

/** The species that live or have lived. Users name species, so `constructor` must not be looked up in an object. */
export function populationsOf(table: SpeciesSummary[], census: Census['census'] = {}, series: Ledger['series'] = {}) {
  const [living, past] = [new Map(Object.entries(census)), new Map(Object.entries(series))];
  return table
    .map((species) => ({
      species,
      count: living.get(species.name) ?? 0,
      trend: past.get(species.name)?.population ?? [],
    }))
    .filter(({ count, trend }) => count > 0 || trend.some(Boolean));
}

/** The world's statistics. The expensive ones are fetched only while they are shown. */
export class WorldStats {
  world: Census | undefined;
  calendar: Calendar | undefined;
  ledger: Ledger | undefined;
  load: Load | undefined;
  isOpen = false;
  showsSquares = false;

  constructor(state: WorldState) {
    const { polls, access, welcome } = state;
    // A replay's history grows while the world is served, even if the replay stands still.
    polls.add(
      EVERY_MS,
      () => (welcome.replay ? performance.now() : state.tick),
      async () => {
        this.world = await read(access, 'world');
      },
    );
    polls.add(
      CALENDAR_MS,
      () => state.tick,
      async () => {
        this.calendar = await read(access, 'calendar');
      },
    );
    polls.add(
      LEDGER_MS,
      () => (this.isOpen && !welcome.fog ? state.tick : undefined),
      async () => {
        this.ledger = await read(access, 'ledger?points=200');
      },
    );
    polls.add(
      EVERY_MS,
      () => ((this.isOpen || this.showsSquares) && welcome.role === 'admin' ? state.tick : undefined),
      async () => {
        this.load = await read(access, 'admin/load');
      },
    );
  }
}
