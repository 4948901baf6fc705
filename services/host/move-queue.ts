import type { MovedBody } from '../../proto/schemas.ts';
import type { World } from '../../workers/sim/index.ts';
import {
  type AvatarMove,
  avatarsOf,
  FOOT,
  fromDegrees,
  idOf,
  type MoveInput,
  packMoves,
  roomToEdge,
  TURN,
} from '../../workers/sim/index.ts';
import { sizeOf } from '../../workers/stream/area.ts';
import { ClientError } from '../client-error.ts';
/** The moves that wait for a tick. Of several for one avatar only the last enters, so it holds no more than there are avatars. */
export class MoveQueue {
  private readonly world: World;
  private readonly waiting = new Map<number, AvatarMove>();
  /** A move can come during a tick, when the tables must not be read. */
  private avatars: ReadonlyMap<number, unknown>;

  constructor(world: World) {
    this.world = world;
    this.avatars = avatarsOf(world);
  }

  /** Throws for the first body that is wrong, and then takes none. */
  add(bodies: MovedBody[]): void {
    for (const move of bodies.map((body, index) => this.check(body, `move.bodies.${index}`)))
      this.waiting.set(move.id, { ...this.waiting.get(move.id), ...move });
  }

  /** Between ticks. What it returns must enter before any other input. */
  take(): MoveInput[] {
    if (this.waiting.size === 0) return [];
    const input = packMoves(this.world, this.waiting.values());
    this.waiting.clear();
    return [input];
  }

  afterTick(): void {
    this.avatars = avatarsOf(this.world);
  }

  handOver(next: MoveQueue): void {
    for (const [id, move] of this.waiting) next.waiting.set(id, move);
  }

  private check({ id: address, at, heading, sneak }: MovedBody, place: string): AvatarMove {
    const id = idOf(this.world, address);
    if (!this.avatars.has(id))
      throw new ClientError(
        'not-avatar',
        `${place}.id: ${JSON.stringify(address)} is not a living avatar. Nobody was moved.`,
      );
    const [x, z] = at.map((feet) => Math.round(feet * FOOT));
    if (roomToEdge(this.world.terrain, x, z) < 0) {
      const extent = `The world runs from [0, 0] to [${sizeOf(this.world).join(', ')}]`;
      throw new ClientError(
        'outside-world',
        `${place}.at: [${at.join(', ')}] is outside the world. ${extent}. Nobody was moved.`,
      );
    }
    const facing = heading === undefined ? undefined : fromDegrees(heading % 360) & (TURN - 1);
    return { id, x, z, heading: facing, ...(sneak !== undefined && { sneak }) };
  }
}
