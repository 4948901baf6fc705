import type { WebSocket } from 'ws';
import type { Missile, Rect, ServerMessage } from '../../proto/messages.ts';
import { TILE_FEET } from '../../proto/tile.ts';
import type { World } from '../../workers/sim/world/world.ts';
import { cutToWorld, isInside } from '../../workers/stream/area.ts';
import { SLOW_BYTES, STALLED_BYTES } from './limits.ts';

export function tell(socket: WebSocket, message: ServerMessage): void {
  if (socket.bufferedAmount > STALLED_BYTES) socket.terminate();
  else socket.send(JSON.stringify(message));
}

/** A welcomed client: what it looks at, and what it has been sent. */
export class Watcher {
  readonly socket: WebSocket;
  readonly json: boolean;
  /** Null when it looks outside the world. */
  rect: Rect | null = null;
  wantsDensity = false;
  /** The tiles that it got in its stream's last send, and so can be sent deltas for. */
  held: ReadonlySet<number> = new Set();
  /** When it was last sent an overview. Null while it is sent creatures. */
  overviewAt: number | null = null;
  viewChanged = false;
  /** What it was last told of its band, as JSON. */
  knownBand = '';
  private world: World;

  constructor(world: World, socket: WebSocket, json: boolean) {
    this.world = world;
    this.socket = socket;
    this.json = json;
    this.look(undefined, false);
  }

  get isSlow(): boolean {
    return this.socket.bufferedAmount > SLOW_BYTES;
  }

  startOver(world: World): void {
    this.world = world;
    this.knownBand = '';
  }

  look(rect: Rect | undefined, wantsDensity: boolean): void {
    this.rect = cutToWorld(this.world, rect);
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
    const [west, north, east, south] = this.rect.map((edge) => Math.floor(edge / TILE_FEET));
    const occupied: number[] = [];
    for (let row = north; row <= south; row++) {
      for (let index = row * tilesEast + west; index <= row * tilesEast + east; index++) {
        if (tiles.count[index] > 0) occupied.push(index);
      }
    }
    return occupied;
  }

  showMissiles(tick: number, inFlight: Missile[]): void {
    const missiles = inFlight.filter(({ x, z }) => this.watches(x, z));
    if (missiles.length > 0) tell(this.socket, { type: 'missiles', tick, missiles });
  }

  /** Sends a snapshot or an overview that is already in its format. */
  show(bytes: Uint8Array): void {
    this.socket.send(bytes, { binary: !this.json });
  }
}
