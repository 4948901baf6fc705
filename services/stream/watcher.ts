import type { Missile, Rect, ServerMessage } from '../../proto/messages.ts';
import { TILE_FEET } from '../../proto/tile.ts';
import type { World } from '../../workers/sim/index.ts';
import { cutToWorld, isInside } from '../../workers/stream/area.ts';

/** Where a watcher's messages go. */
export interface ClientOutput {
  readonly isSlow: boolean;
  tell(message: ServerMessage): void;
  /** For a message from `textOf`. */
  send(text: Uint8Array): void;
  sendFrame(bytes: Uint8Array, isBinary: boolean): void;
  skipFrame(): void;
}

/** A message as it is sent. Encoded once, it can go to many clients. */
export const textOf = (message: ServerMessage): Buffer => Buffer.from(JSON.stringify(message));

export const NO_TILES: ReadonlySet<number> = new Set();

/** A welcomed client: what it looks at, and what it has been sent. */
export class Watcher {
  readonly output: ClientOutput;
  readonly json: boolean;
  /** Whom its views are charged to. */
  readonly account: string;
  /** Null when it looks outside the world. */
  rect: Rect | null = null;
  /** The same for all views that touch the same tiles. */
  span = '';
  wantsDensity = false;
  /** Whether its binary frames have velocities, meat and threats. */
  wantsDetails = false;
  /** The tiles that it got in its stream's last send, and so can be sent deltas for. */
  knownTiles = NO_TILES;
  /** The tick and the size of its last picture. */
  shownAt = 0;
  shownBytes = 0;
  /** It was too slow for a picture, and has had none since. */
  isBehind = false;
  /** When it was last sent an overview. Null while it is sent creatures. */
  overviewAt: number | null = null;
  viewChanged = false;
  /** What it was last told of its band, as JSON. */
  knownBand = '';
  private world: World;
  private edges: number[] = [];

  constructor(world: World, output: ClientOutput, json: boolean, account: string) {
    this.account = account;
    this.world = world;
    this.output = output;
    this.json = json;
    this.look(undefined, false);
  }

  startOver(world: World): void {
    this.world = world;
    this.knownBand = '';
  }

  look(rect: Rect | undefined, wantsDensity: boolean): void {
    this.rect = cutToWorld(this.world, rect);
    this.edges = this.rect?.map((edge) => Math.floor(edge / TILE_FEET)) ?? [];
    this.span = this.edges.join();
    this.wantsDensity = wantsDensity;
    this.viewChanged = true;
  }

  watches(x: number, z: number): boolean {
    return this.rect !== null && this.overviewAt === null && isInside(this.rect, x, z);
  }

  /** The tiles that its view touches and that hold anything. Only to be asked between ticks. */
  tilesInView(): number[] {
    if (!this.rect) return [];
    const { tiles, tilesEast } = this.world;
    const [west, north, east, south] = this.edges;
    const occupied: number[] = [];
    for (let row = north; row <= south; row++) {
      for (let index = row * tilesEast + west; index <= row * tilesEast + east; index++) {
        if (tiles.count[index] > 0) occupied.push(index);
      }
    }
    return occupied;
  }

  touchesTile(index: number): boolean {
    const [west, north, east, south] = this.edges;
    const [column, row] = [index % this.world.tilesEast, Math.floor(index / this.world.tilesEast)];
    return column >= west && column <= east && row >= north && row <= south;
  }

  showMissiles(tick: number, inFlight: Missile[]): void {
    if (inFlight.length === 0) return;
    const missiles = inFlight.filter(({ x, z }) => this.watches(x, z));
    if (missiles.length > 0) this.output.tell({ type: 'missiles', tick, missiles });
  }

  /** Sends a snapshot or an overview that is already in its format. `tiles` are those that deltas may build on. */
  show(tick: number, bytes: Uint8Array, tiles = NO_TILES): void {
    this.knownTiles = tiles;
    this.shownAt = tick;
    this.shownBytes = bytes.length;
    this.isBehind = false;
    this.output.sendFrame(bytes, !this.json);
  }

  skip(): void {
    this.knownTiles = NO_TILES;
    this.output.skipFrame();
  }
}
