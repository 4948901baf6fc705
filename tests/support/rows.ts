import { moveRows, sortRows } from '../../workers/sim/rules/population/sort-rows.ts';
import { Life } from '../../workers/sim/rules/state/tables/codes.ts';

export function rowsWhere(world, wanted: (life: Life) => boolean) {
  return Array.from({ length: world.totals.rows[0] }, (_, row) => row).filter((row) =>
    wanted(world.creatures.life[row]),
  );
}

/** Stores the creatures in a random order, which must change no result. */
export function shuffleRows(world, crew, random) {
  sortRows(world, crew);
  const ranked = rowsWhere(world, (life) => life !== Life.Gone).map((row) => [random.below(1e9), row]);
  ranked
    .sort((a, b) => a[0] - b[0])
    .forEach(([, row], place) => {
      world.sort.oldRow[place] = row;
      world.sort.newRow[row] = place;
    });
  world.totals.sortTo[0] = world.totals.rows[0];
  moveRows(world, crew);
}
