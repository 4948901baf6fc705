import { Counter, Gauge, type Registry } from 'prom-client';
import {
  CAUSES,
  foundersOf,
  isFull,
  isLow,
  scaled,
  speciesOf,
  totalsRowOf,
  type World,
} from '../../../workers/sim/index.ts';

/** Reports each species' numbers to the log and the metrics. */
export class PopulationMonitor {
  private readonly worldNow: () => World;
  private readonly log: (line: string) => void;
  private readonly low = new Set<string>();
  private wasFull = false;

  constructor(worldNow: () => World, registry: Registry, log: (line: string) => void) {
    this.worldNow = worldNow;
    this.log = log;
    const bySpecies = (
      Kind: typeof Gauge | typeof Counter,
      name: string,
      help: string,
      read: (world: World, species: number) => [labels: object, value: number][],
    ) => {
      const metric: Gauge | Counter = new Kind({
        name: `steppe_${name}`,
        help,
        labelNames: ['species', 'cause'] as string[],
        registers: [registry],
        collect() {
          metric.reset();
          speciesOf(worldNow()).forEach(({ name: species }, index) => {
            for (const [labels, value] of read(worldNow(), index)) metric.inc({ species, ...labels }, value);
          });
        },
      });
    };
    bySpecies(Gauge, 'species_living', 'Living creatures of a species.', (world, species) => [
      [{}, world.species.living[species]],
    ]);
    bySpecies(Gauge, 'species_low', '1 while a species is under lowShare of its starting number.', (world, species) => [
      [{}, Number(isLow(world, species))],
    ]);
    bySpecies(Counter, 'births_total', 'Births.', ({ ledger }, species) => [[{}, ledger.births[totalsRowOf(species)]]]);
    bySpecies(
      Counter,
      'arrivals_total',
      'Immigrants, spawned creatures and new band members.',
      ({ ledger }, species) => [[{}, ledger.arrivals[totalsRowOf(species)]]],
    );
    bySpecies(Counter, 'deaths_total', 'Deaths, by cause.', ({ ledger }, species) =>
      CAUSES.map((cause) => [{ cause }, ledger[cause][totalsRowOf(species)]]),
    );
    new Gauge({
      name: 'steppe_at_capacity',
      help: '1 while the world is full, and births wait.',
      registers: [registry],
      collect() {
        this.set(Number(isFull(worldNow())));
      },
    });
    new Counter({
      name: 'steppe_births_put_off_total',
      help: 'Births that had to wait because the world was full.',
      registers: [registry],
      collect() {
        this.reset();
        this.inc(worldNow().totals.birthsPutOff[0]);
      },
    });
  }

  /** Between ticks. A species must be back to twice the mark before it is told of again. */
  observe(): void {
    const world = this.worldNow();
    speciesOf(world).forEach(({ name }, species) => {
      const [living, start] = [world.species.living[species], foundersOf(world, species)];
      const count = `${living} of the ${start} that the world began with`;
      if (isLow(world, species) && !this.low.has(name)) {
        this.low.add(name);
        this.log(`The species ${JSON.stringify(name)} is low at tick ${world.tick}: ${count}.`);
      } else if (
        living >= 2 * scaled(start, world.settings.lowShare) &&
        !isLow(world, species) &&
        this.low.delete(name)
      ) {
        this.log(`The species ${JSON.stringify(name)} has recovered at tick ${world.tick}: ${count}.`);
      }
    });
    if (this.wasFull || !isFull(world)) return;
    this.wasFull = true;
    this.log(`The world has reached its capacity of ${world.plan.ecology?.capacity}. Births wait whenever it is full.`);
  }
}
