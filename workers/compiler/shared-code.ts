import { SHARED_WORK, type SharedWork, type World } from '../sim/index.ts';
import { BUNDLE_SCOPE, entriesOf } from './compiled-phases.ts';
import { Heap, type Pages } from './heap.ts';
import { type Entry, Program } from './program.ts';
import { after } from './values.ts';
import { PAGE_BYTES } from './wasm.ts';

const COMPILED = SHARED_WORK.filter(({ isCompiled }) => isCompiled);
/** Blocks of zeros are not copied, so that they stay untouched pages. */
const BLOCK_BYTES = 4096;

/** The compiled phases, bound to one world's memory. */
export interface BoundCode {
  readonly runners: ReadonlyMap<SharedWork, (job: number, tick: number) => unknown>;
  /** To be called before the first phase, and whenever the memory gets a world of another seed. */
  takeSeedOf(world: World): void;
}

/**
 * The phases, compiled once for all the worlds whose plans differ only in the seed. Each has a memory of its own with
 * the same layout, so the addresses in the code hold for all, and only the two numbers made from the seed are variables.
 */
export class SharedCode {
  private readonly program: Program;
  private readonly module: WebAssembly.Module;
  /** What the code keeps beyond the world's tables, as it is before any has run. */
  private readonly blocks: [address: number, bytes: Uint8Array][] = [];
  private readonly bytes: number;

  /** `blank` lies in `wasm`, and must never be changed, since its settings become constants. Throws if compiling is refused. */
  constructor(blank: World, wasm: WebAssembly.Memory) {
    const pages: Pages[] = [];
    const isChecked = process.env.STEPPE_COMPILE === 'checked';
    const program = new Program(new Heap(wasm, blank.creatures.x.buffer, pages), BUNDLE_SCOPE, isChecked);
    const { statics } = program;
    const setSeeds: Entry = (_, [seedHash, propSeed]) =>
      after(
        [
          statics.property(blank, 'seedHash', true).store(seedHash),
          statics.property(blank.terrain.props, 'seed', true).store(propSeed),
        ],
        { known: 0 },
      );
    this.program = program;
    this.module = new WebAssembly.Module(program.build([setSeeds, ...entriesOf(program, blank, COMPILED)]));
    this.bytes = wasm.buffer.byteLength;
    for (const { start, end } of pages) {
      for (let address = start; address < end; address += BLOCK_BYTES) {
        const block = new Uint8Array(wasm.buffer, address, BLOCK_BYTES);
        if (block.some(Boolean)) this.blocks.push([address, block]);
      }
    }
  }

  /** Once for each memory. */
  bind(wasm: WebAssembly.Memory): BoundCode {
    wasm.grow((this.bytes - wasm.buffer.byteLength) / PAGE_BYTES);
    const memory = new Uint8Array(wasm.buffer);
    for (const [address, block] of this.blocks) memory.set(block, address);
    const exports = this.program.instantiate(this.module, wasm);
    return {
      runners: new Map(COMPILED.map((phase, index) => [phase, exports[index + 1]])),
      takeSeedOf: (world) => exports[0](world.seedHash, world.terrain.props.seed),
    };
  }
}
