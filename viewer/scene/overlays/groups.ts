import type { Drawn } from '../creatures/finder.ts';

export interface Group {
  members: Drawn[];
  /** What most of them are doing, unless any is doing something more worth telling. */
  action: string;
}

const NOTABLE = ['attack', 'hunt', 'flee', 'eat'];

function actionOf(members: Drawn[]): string {
  const counts = new Map<string, number>();
  for (const { action } of members) counts.set(action, (counts.get(action) ?? 0) + 1);
  const notable = NOTABLE.find((action) => (counts.get(action) ?? 0) >= members.length / 4);
  return notable ?? [...counts].sort((a, b) => b[1] - a[1])[0][0];
}

/** Gathers those of one kind whose cells of `cellFeet` touch, the largest group first. */
export function groupsOf(creatures: Drawn[], cellFeet: number): Group[] {
  const keyOf = ({ species, role, band, x, z }: Drawn, east = 0, south = 0) =>
    `${Math.floor(x / cellFeet) + east} ${Math.floor(z / cellFeet) + south} ${species} ${band ?? role}`;
  const cells = new Map<string, Drawn[]>();
  for (const one of creatures) {
    const cell = cells.get(keyOf(one));
    if (cell) cell.push(one);
    else cells.set(keyOf(one), [one]);
  }
  const groups: Group[] = [];
  for (const [key, first] of cells) {
    cells.delete(key);
    const joined = [first];
    for (const [one] of joined) {
      for (let side = 0; side < 9; side++) {
        const neighbour = keyOf(one, (side % 3) - 1, Math.floor(side / 3) - 1);
        const cell = cells.get(neighbour);
        if (cell) joined.push(cell);
        cells.delete(neighbour);
      }
    }
    const members = joined.flat();
    groups.push({ members, action: actionOf(members) });
  }
  return groups.sort((a, b) => b.members.length - a.members.length);
}
