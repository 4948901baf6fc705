import { deathOf, Life, speciesOf } from '../../workers/sim/index.ts';

const HUNTERS = ['dire-wolf', 'smilodon'];
const PREY = ['hippidion', 'bison', 'mammoth'];

/** What the ledger does not keep: people by way of life, and a sample of what kills the hunters. */
export class LifeTally {
  people = { start: [], fewest: [] };
  deaths = Object.fromEntries(HUNTERS.map((name) => [name, {}]));
  #seen = new Set();

  observe(world) {
    const { start, living } = world.people;
    const fewest = Array.from(living, (count, way) => Math.min(count, this.people.fewest[way] ?? count));
    this.people = { start: [...start], fewest };
    const { life, id, species } = world.creatures;
    for (let row = 0; row < world.totals.rows[0]; row++) {
      const counts = this.deaths[speciesOf(world)[species[row]].name];
      if (life[row] !== Life.Carcass || !counts || this.#seen.has(id[row])) continue;
      this.#seen.add(id[row]);
      const { cause, killerSpecies } = deathOf(world, row);
      const kind = PREY.includes(killerSpecies) ? 'prey' : cause;
      counts[kind] = (counts[kind] ?? 0) + 1;
    }
  }

  faults() {
    const { start, fewest } = this.people;
    return [
      ...start.flatMap((count, way) => (count > 0 && fewest[way] === 0 ? `way of life ${way} was gone` : [])),
      ...Object.entries(this.deaths).flatMap(([name, counts]) =>
        counts.prey === Math.max(...Object.values(counts)) ? `${name} died most in fights with its prey` : [],
      ),
    ];
  }
}
