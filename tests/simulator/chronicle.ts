import { NONE } from '../../workers/sim/engine/tables/table.ts';
import { SORT_PERIOD } from '../../workers/sim/rules/population/sort-rows.ts';
import { Life } from '../../workers/sim/rules/state/tables/codes.ts';
import { rowsWhere } from '../support/rows.ts';

/** Tallies what each tick did in the world. */
export class Chronicle {
  private readonly tally;
  private herdById = new Map();
  private lastId = Infinity;
  private rows = 0;

  constructor(tally) {
    this.tally = tally;
  }

  noteTick(creatures, inputs, { tick, verdicts, events }) {
    const { tally } = this;
    tally.add('run', 'ticks');
    if (tick % SORT_PERIOD === 0) tally.add('world', 're-sorts');
    inputs.forEach((input, index) => {
      const { status, code } = verdicts[index];
      if (status === 'rejected') tally.add('rejected', code);
      else if (input.type === 'order') tally.add('orders accepted', input.activity ?? input.do);
      else tally.add('other inputs', input.type);
    });
    for (const { kind, status, code, cause, role, weapon } of events) {
      if (kind !== 'order') tally.add('events', [kind, status ?? cause ?? role ?? weapon ?? []].flat().join(':'));
      else if (['done', 'failed'].includes(status)) tally.add(`orders ${status}`, code);
    }
    for (const { action } of creatures) tally.add('creature-ticks', action);
  }

  /** What no event tells of. */
  noteRows(world) {
    const { id, herd } = world.creatures;
    const [rows, lastId] = [world.totals.rows[0], world.totals.lastId[0]];
    if (rows === this.rows && lastId > this.lastId) this.tally.add('world', 'rows reused', lastId - this.lastId);
    const living = rowsWhere(world, (life) => life === Life.Alive).filter((row) => herd[row] !== NONE);
    const herdsBefore = new Set(this.herdById.values());
    const movers = living.filter((row) => (this.herdById.get(id[row]) ?? herd[row]) !== herd[row]);
    for (const joined of new Set(movers.map((row) => herd[row])))
      this.tally.add('world', herdsBefore.has(joined) ? 'herd merges' : 'herd splits');
    this.herdById = new Map(living.map((row) => [id[row], herd[row]]));
    [this.rows, this.lastId] = [rows, lastId];
  }
}
