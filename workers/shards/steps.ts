import type { Area, Creature, Rect, World } from '../sim/index.ts';
import { isHeld, Kind, WORLD_WIDE_COLUMNS } from '../sim/index.ts';
import type { Step } from './messages.ts';
import type { Partition } from './partition.ts';
import { contains, heldBy, outsideOf } from './partition.ts';
import type { Rows } from './records.ts';
import { asIs, packRecords, packRows, placesWhere, RECORD_COLUMNS } from './records.ts';
import { rowsInArea } from './reports.ts';

/** What a coordinator tells each shard before the phases. */

export const describeRows = (world: World, rows: ArrayLike<Creature>): Rows =>
  packRows(world, 'creatures', rows, asIs, WORLD_WIDE_COLUMNS);

/** Where a shard is to hold creatures and has none yet. */
export function areasGained(before: Partition | null, partition: Partition, shard: number): Area[] {
  const held = heldBy(partition, shard);
  const gained = before ? outsideOf(partition.axis, held, heldBy(before, shard)) : [held];
  return gained.map((rect) => ({ ...rect, kinds: Kind.Any }));
}

/** The part of a step that differs from shard to shard. The areas that it has gained must have been loaded. */
export function creaturesFor(
  world: World,
  held: Rect,
  gained: Area[],
  changed: Int32Array,
): Pick<Step, 'records' | 'missiles' | 'wounds' | 'mentioned'> {
  const { creatures, missiles, wounds, totals } = world;
  const isToHold = (me: Creature) => isHeld(creatures.life[me]) && contains(held, creatures.x[me], creatures.z[me]);
  const rows = Int32Array.from(
    [changed.filter(isToHold), ...gained.map((area) => rowsInArea(world, area))].flatMap((some) => Array.from(some)),
  )
    .sort()
    .filter((me, place, all) => me !== all[place - 1]);
  const mentioned = new Set<Creature>();
  const mention = (me: Creature) => {
    mentioned.add(me);
    return me;
  };
  const flying = placesWhere(totals.missiles[0], (one) => contains(held, missiles.x[one], missiles.z[one]));
  const struck = placesWhere(totals.wounds[0], (wound) => isToHold(wounds.victim[wound]));
  return {
    records: packRecords(world, rows, rows, mention, RECORD_COLUMNS),
    missiles: packRows(world, 'missiles', flying, mention),
    wounds: packRows(world, 'wounds', struck, mention),
    mentioned: describeRows(world, [...mentioned]),
  };
}
