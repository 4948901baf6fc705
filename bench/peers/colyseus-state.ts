/** The same creatures as a Colyseus state: a map by id, each field in the narrowest type that holds Steppe's steps. */
import { Decoder, Encoder, type SchemaType, schema, t } from '@colyseus/schema';
import type { Frame } from '../../proto/frame.ts';
import { GROUND_STEPS, HEADING_STEPS, HEIGHT_STEPS, SHARE_STEPS, TILE_FEET } from '../../proto/tile.ts';

Encoder.BUFFER_SIZE = 16 * 1024 * 1024;

const Creature = schema(
  {
    // Positions are measured from a tile's corner, as Steppe's are, which saves Colyseus 4 bytes a move.
    x: t.uint16(),
    z: t.uint16(),
    y: t.number(),
    heading: t.uint8(),
    action: t.uint8(),
    lift: t.uint16(),
    health: t.uint8(),
    column: t.uint16(),
    row: t.uint16(),
    alive: t.uint8(),
    species: t.uint8(),
    role: t.uint8(),
  },
  'Creature',
);
const State = schema({ creatures: t.map(Creature) }, 'State');

/** Colyseus notes only the assignments that change a value. */
function assign(creature: SchemaType<typeof Creature>, frame: Frame, index: number): void {
  creature.x = (frame.x[index] % TILE_FEET) * GROUND_STEPS;
  creature.z = (frame.z[index] % TILE_FEET) * GROUND_STEPS;
  creature.y = frame.y[index] * HEIGHT_STEPS;
  creature.heading = Math.round((frame.heading[index] * HEADING_STEPS) / 360);
  creature.action = frame.action[index];
  creature.lift = frame.lift[index] * HEIGHT_STEPS;
  creature.health = Math.round(frame.health[index] * SHARE_STEPS);
  creature.column = Math.floor(frame.x[index] / TILE_FEET);
  creature.row = Math.floor(frame.z[index] / TILE_FEET);
  creature.alive = frame.alive[index];
  creature.species = frame.species[index];
  creature.role = frame.role[index];
}

export class ColyseusRoom {
  private readonly state = new State();
  private readonly encoder = new Encoder(this.state);
  private readonly mirror = new State();
  private readonly decoder = new Decoder(this.mirror);
  private readonly byId = new Map<number, SchemaType<typeof Creature>>();

  /** The patch that brings a client up to this frame. */
  patchFor(frame: Frame): Uint8Array {
    const { byId, state } = this;
    for (let index = 0; index < frame.count; index++) {
      const id = frame.id[index];
      const known = byId.get(id);
      const creature = known ?? new Creature();
      assign(creature, frame, index);
      if (known) continue;
      byId.set(id, creature);
      state.creatures.set(String(id), creature);
    }
    if (byId.size > frame.count) this.dropAllBut(new Set(frame.id));
    const patch = this.encoder.encode();
    this.encoder.discardChanges();
    return patch;
  }

  receive(patch: Uint8Array): void {
    this.decoder.decode(patch);
  }

  /** Whether a client that was given every patch has everyone where the frame has them. */
  mirrors(frame: Frame): boolean {
    const isInPlace = (id: number, index: number) => {
      const seen = this.mirror.creatures.get(String(id));
      return (
        seen !== undefined &&
        seen.column * TILE_FEET + seen.x / GROUND_STEPS === frame.x[index] &&
        seen.row * TILE_FEET + seen.z / GROUND_STEPS === frame.z[index] &&
        seen.y / HEIGHT_STEPS === frame.y[index]
      );
    };
    return this.mirror.creatures.size === frame.count && frame.id.every(isInPlace);
  }

  private dropAllBut(present: Set<number>): void {
    for (const id of this.byId.keys()) {
      if (present.has(id)) continue;
      this.byId.delete(id);
      this.state.creatures.delete(String(id));
    }
  }
}
