import { NOBODY } from '../sim/index.ts';
import { type BandView, LISTED_CREATURES } from './band-view.ts';
import { shapesOf, writeObservation } from './observation.ts';

const ARRAYS = { float64: Float64Array, float32: Float32Array, int32: Int32Array, int8: Int8Array };

function fieldsOf(slots: number) {
  const shapes = shapesOf(slots);
  // Widest first, so that each is aligned.
  return {
    reward: ['float64', []],
    /** Of the creature in each row of `members` and of `creatures`, or 0. */
    memberIds: ['float64', [slots]],
    creatureIds: ['float64', [LISTED_CREATURES]],
    members: ['float32', shapes.members],
    creatures: ['float32', shapes.creatures],
    ground: ['float32', shapes.ground],
    band: ['float32', shapes.band],
    tick: ['int32', []],
    /** How many of the step's actions were masked, or were refused by the world. */
    ignored: ['int32', []],
    mask: ['int8', shapes.mask],
    terminated: ['int8', []],
    truncated: ['int8', []],
    won: ['int8', []],
  } satisfies Record<string, [keyof typeof ARRAYS, number[]]>;
}

type Fields = ReturnType<typeof fieldsOf>;

/** All that one band is told of a step, as views of one run of bytes. */
export type BandRecord = { [Name in keyof Fields]: (typeof ARRAYS)[Fields[Name][0]]['prototype'] };

export interface RecordLayout {
  bytes: number;
  fields: { name: string; type: keyof typeof ARRAYS; shape: number[]; offset: number }[];
}

const lengthOf = (shape: number[]) => shape.reduce((product, side) => product * side, 1);

export function layoutOf(slots: number): RecordLayout {
  let end = 0;
  const fields = Object.entries(fieldsOf(slots)).map(([name, [type, shape]]) => {
    const offset = end;
    end += lengthOf(shape) * ARRAYS[type].BYTES_PER_ELEMENT;
    return { name, type, shape, offset };
  });
  return { fields, bytes: Math.ceil(end / 8) * 8 };
}

export function openRecord({ fields, bytes }: RecordLayout, buffer = new ArrayBuffer(bytes), start = 0): BandRecord {
  return Object.fromEntries(
    fields.map(({ name, type, shape, offset }) => [name, new ARRAYS[type](buffer, start + offset, lengthOf(shape))]),
  ) as BandRecord;
}

/** The record must be all zeros. */
export function writeView(view: BandView, record: BandRecord): void {
  const { id } = view.world.creatures;
  writeObservation(view, record);
  record.tick[0] = view.world.tick;
  for (let slot = 0; slot < view.members.length; slot++)
    if (view.members[slot] !== NOBODY) record.memberIds[slot] = id[view.members[slot]];
  for (let row = 0; row < view.others.length; row++) record.creatureIds[row] = id[view.others[row]];
}
