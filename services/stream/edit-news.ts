import type { ServerMessage } from '../../proto/messages.ts';
import type { NumberedWall, World } from '../../workers/sim/index.ts';
import { shapeOfWall } from '../../workers/stream/obstacles.ts';
import { summariseSettings } from './settings-summary.ts';
/** Works out what to tell clients of the walls and settings that have changed since it last looked. */
export class EditNews {
  private readonly world: World;
  private rulesEdition: number;
  private wallsEdition: number;
  private added: NumberedWall[];
  private readonly isRemoved: Uint8Array;

  constructor(world: World) {
    this.world = world;
    this.rulesEdition = world.totals.rulesEdition[0];
    this.wallsEdition = world.totals.wallsEdition[0];
    this.added = this.addedWalls;
    this.isRemoved = world.firstWalls.isRemoved.slice();
  }

  private get addedWalls(): NumberedWall[] {
    const { addedWalls, totals } = this.world;
    const { id, x0, z0, x1, z1, height } = addedWalls;
    return Array.from({ length: totals.addedWalls[0] }, (_, row) => ({
      id: id[row],
      x0: x0[row],
      z0: z0[row],
      x1: x1[row],
      z1: z1[row],
      height: height[row],
    }));
  }

  /** Between ticks. */
  take(): ServerMessage[] {
    const { totals } = this.world;
    const news: ServerMessage[] = [];
    if (totals.wallsEdition[0] !== this.wallsEdition) news.push(this.takeWalls());
    if (totals.rulesEdition[0] !== this.rulesEdition) news.push({ type: 'settings', ...summariseSettings(this.world) });
    [this.wallsEdition, this.rulesEdition] = [totals.wallsEdition[0], totals.rulesEdition[0]];
    return news;
  }

  private takeWalls(): ServerMessage {
    const { firstWalls, plan, totals } = this.world;
    const [before, now] = [this.added, this.addedWalls];
    const without = (walls: NumberedWall[], others: NumberedWall[]) => {
      const ids = new Set(others.map(({ id }) => id));
      return walls.filter(({ id }) => !ids.has(id));
    };
    const removed = without(before, now);
    for (let place = firstWalls.isRemoved.indexOf(1); place >= 0; place = firstWalls.isRemoved.indexOf(1, place + 1)) {
      if (this.isRemoved[place] === 0) removed.push({ id: place + 1, ...plan.terrain.walls[place] });
      this.isRemoved[place] = 1;
    }
    this.added = now;
    return {
      type: 'walls',
      edition: totals.wallsEdition[0],
      added: without(now, before).map(shapeOfWall),
      removed: removed.map(shapeOfWall),
    };
  }
}
