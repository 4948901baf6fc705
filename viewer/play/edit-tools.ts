import type { Rect } from '../../proto/messages.ts';
import { fetchObstacles, sendAdmin } from '../net/api.ts';
import { inWords, withArticle } from './words.ts';
import type { WorldState } from './world-state.ts';

export const EDIT_TOOLS = ['place', 'move', 'wall', 'remove'] as const;
export type EditTool = (typeof EDIT_TOOLS)[number];

/** A line that is drawn straight still makes a wall this thick. */
const THINNEST_WALL_FEET = 2;
/** How near a wall the pointer must be to pick it. */
const AIM_PIXELS = 10;

function spanOf(from: number, to: number): [number, number] {
  const spare = Math.max(0, THINNEST_WALL_FEET - (to - from)) / 2;
  return [Math.round(from - spare), Math.round(to + spare)];
}

/** The admin's tools, which change the world where the map is clicked or tapped. */
export class EditTools {
  tool: EditTool = 'place';
  species: string;
  /** The creature that has been picked to be moved. */
  held: number | undefined;

  constructor(private readonly state: WorldState) {
    this.species = state.welcome.species[0].name;
  }

  get hint(): string {
    const press = this.state.isTouch ? 'Tap' : 'Click';
    return {
      place: `${press} the map to put one there.`,
      move: this.held ? `${press} where to put ${this.mention(this.held)}.` : `${press} the creature to move.`,
      wall: 'Drag across the map to draw a wall.',
      remove: `${press} a creature or a wall to remove it.`,
    }[this.tool];
  }

  choose(tool: EditTool): void {
    this.tool = tool;
    this.held = undefined;
  }

  /** `under` is the creature at that point, if any. */
  point(x: number, z: number, under: number | undefined): void {
    const { tool, held, species } = this;
    const at = [x, z].map((feet) => Math.round(10 * feet) / 10);
    this.held = undefined;
    if (tool === 'place') this.send('POST', 'spawn', `Placed ${withArticle(inWords(species))}.`, { species, at });
    else if (tool === 'move' && held) this.send('PATCH', `creatures/${held}`, `Moved ${this.mention(held)}.`, { at });
    else if (tool === 'move' && under) this.held = under;
    else if (tool !== 'remove') this.state.notices.say(this.hint);
    else if (under) this.send('DELETE', `creatures/${under}`, `Removed ${this.mention(under)}.`);
    else this.removeWallAt(x, z).catch(this.warn);
  }

  drawWall([x0, z0, x1, z1]: Rect): void {
    const [[west, east], [north, south]] = [spanOf(x0, x1), spanOf(z0, z1)];
    this.send('POST', 'walls', 'Built a wall.', { rect: [west, north, east, south] });
  }

  /** Of several, the nearest, and of those the newest. */
  private async removeWallAt(x: number, z: number): Promise<void> {
    const reach = AIM_PIXELS / this.state.camera.scale;
    const { walls } = await fetchObstacles(this.state.access, [x - reach, z - reach, x + reach, z + reach]);
    const gapTo = ([x0, z0, x1, z1]: Rect) => Math.max(0, x0 - x, x - x1, z0 - z, z - z1);
    const wall = walls?.sort((a, b) => gapTo(a.rect) - gapTo(b.rect) || b.id - a.id)[0];
    if (wall) this.send('DELETE', `walls/${wall.id}`, 'Removed the wall.');
    else this.state.notices.say('There is no creature or wall there.');
  }

  private mention(id: number): string {
    return this.state.mention(id, 'the') ?? 'it';
  }

  /** The server's words begin with the place in the request, which the user never saw. */
  private readonly warn = ({ message }: Error): void => this.state.notices.warn(message.replace(/^body: \w+: /, ''));

  private send(method: string, path: string, success: string, body?: object): void {
    sendAdmin(this.state.access, method, path, body).then(() => this.state.notices.say(success, 'good'), this.warn);
  }
}
