import { codeAs, isKnown, Shape, shapeOf, typeOf, Unsupported, type Value, widest } from './values.ts';
import { type Code, Op, unsigned, type ValueType } from './wasm.ts';

/** Something that can be read and assigned to. `prepare` runs once, before either. */
export interface Place {
  prepare: Code;
  value: Value;
  store(value: Value): Code;
}

/** The locals of one WebAssembly function, which all that is inlined in it shares. */
export class Frame {
  readonly types: ValueType[] = [];

  local(shape: Shape, options?: readonly unknown[]): Place {
    const index = unsigned(this.types.push(typeOf(shape)) - 1);
    return {
      prepare: [],
      value: { shape, options, code: [Op.LocalGet, index] },
      store: (value) => [codeAs(value, shape), Op.LocalSet, index],
    };
  }

  /** For a value that is used more than once: code that works it out, and what then stands for it. */
  keep(value: Value): [Code, Value] {
    if (isKnown(value) || value.isSettled) return [[], value];
    if (value.shape === Shape.Nothing) throw new Unsupported('a result that may be undefined is used');
    const local = this.local(value.shape, value.options);
    return [local.store(value), { ...local.value, isSettled: true }];
  }
}

/**
 * The widest shape that each variable and result has been given. One that proves wider than it was taken to be spoils
 * the pass, and compiling starts again.
 */
export class Widths {
  hasGrown = false;
  private readonly shapes = new Map<object, Shape>();

  of(holder: object, first: Value): Shape {
    // A word that varies is nearly always added to, which makes a long of it.
    const least = shapeOf(first) === Shape.Word ? Shape.Long : widest(first);
    const shape = Math.max(this.shapes.get(holder) ?? least, least);
    this.shapes.set(holder, shape);
    return shape;
  }

  /** The place, with its stores watched. */
  watching(holder: object, place: Place): Place {
    const store = (value: Value) => {
      if (shapeOf(value) <= shapeOf(place.value)) return place.store(value);
      this.of(holder, value);
      this.hasGrown = true;
      return [];
    };
    return { ...place, store };
  }
}

export function fixed(value: Value): Place {
  return {
    prepare: [],
    value,
    store() {
      throw new Unsupported('a constant or a parameter is assigned to');
    },
  };
}
