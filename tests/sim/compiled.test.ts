import { describe, expect, it, vi } from 'vitest';
import { blueprintOf } from '../../services/scenario/load.ts';
import { Heap } from '../../workers/compiler/heap.ts';
import { Program } from '../../workers/compiler/program.ts';
import { MAX_PAGES } from '../../workers/compiler/wasm.ts';
import { WorldPool } from '../../workers/pool.ts';
import { Dice } from '../../workers/sim/math/random.ts';
import { mixedWorld } from '../support/worlds.ts';

/** From text, so that no test tool has rewritten it. */
function compile(body, scope = {}) {
  const original = new Function(...Object.keys(scope), `return function sample(a, b) { ${body} }`)(
    ...Object.values(scope),
  );
  const memory = new WebAssembly.Memory({ initial: 1, maximum: MAX_PAGES, shared: true });
  const program = new Program(new Heap(memory, memory.buffer), scope);
  const entry = (frame, values) => program.call(original, undefined, values, frame);
  const bytes = program.build([{ name: 'sample', parameters: 2, entry }]);
  return [original, new WebAssembly.Instance(new WebAssembly.Module(bytes), { world: { memory } }).exports.sample];
}

describe('the compiler', () => {
  const dice = new Dice(1);
  const edges = [0, 1, -1, 7, -7, 1000, 65_536, 0x3fff_ffff, -0x8000_0000, 0x7fff_ffff];
  const samples = [...edges, ...Array.from({ length: 20 }, () => dice.between(-3_000_000, 3_000_000))];

  it.each([
    'return a + b - 5',
    'return (a >> 8) * (b >> 8) + 1',
    'return ((a >> 6) * (b >> 6)) | 0',
    'return a / (b | 1)',
    'return (a / b) | 0',
    'return ((a + b) / 1000) | 0',
    'return Math.floor((a + b) / 1024) + Math.floor(a / 1000) + Math.ceil(b / 7)',
    'return (a % 15) + ((a + b) % ((b & 255) + 1))',
    'return (a >>> b) + (a >>> 3) + (a << b) + (~a ^ b) + Math.imul(a, b)',
    'return Math.min(a, b, 3) - Math.max(a / 3, b) + Math.abs(a) + Math.abs(b / 3) + Math.sign(a - b)',
    'return Math.sqrt((a >> 6) * (a >> 6) + 2) | 0',
    'return (a < b && !(a < 0 || b === 7)) || a === b ? -a : b',
    'let sum = 0; for (let i = 0; ; i++) { if (i === (a & 3)) continue; if (i > (b & 7)) break; sum += i / 2; } return sum',
    'let n = a; switch (b & 7) { case 1: n++; case 2: n *= 2; break; case 3: return 0.5; default: --n; } return n',
    'small[a & 3] = b; small[a & 3] += 3; let n = 0; return small[n++ + (a & 3)] + n',
    'state.last = a; state.last /= 4; return state.last + spots[b & 1].z',
  ])('gives what JavaScript gives for: %s', (body) => {
    const scope = {
      small: new Int16Array(4),
      state: { last: 0 },
      spots: [
        { x: 1, z: -2 },
        { x: 3, z: 4 },
      ],
    };
    const [original, compiled] = compile(body, scope);
    const results = (run) => samples.flatMap((a) => samples.map((b) => Number(run(a, b)) + 0));
    expect(results(compiled)).toEqual(results(original));
  });

  it.each([
    ['const mark = ++state.searches; return stamps[a] === mark ? -1 : mark', 8],
    ['state.searches /= 2; return state.searches', 3.5],
  ])('goes on from what JavaScript has left in a variable: %s', (body, expected) => {
    const [, compiled] = compile(body, { state: { searches: 7 }, stamps: Float64Array.of(1) });
    expect(Number(compiled(0, 0))).toBe(expected);
  });

  it.each([
    ['return [a, b].length', 'no ArrayExpression is allowed, in sample'],
    ['return a || b', 'not a boolean'],
    ['a = 1; return a', 'a parameter is assigned to'],
    ['return nothing + a', 'nothing is not known'],
  ])('refuses %s', (body, message) => {
    expect(() => compile(body)).toThrow(message);
  });

  it.each([
    ['return shares[a & 1]', 'a list holds 0.5, which is not a 32-bit integer, in sample'],
    ['return spots[a & 1].x', 'a list holds 1.5, which is not a 32-bit integer, in sample'],
    ['return whole[a & 1]?.x', '?. on something that is not known while compiling, in sample'],
    ['return (a < b) ?? true', '?? on something that is not known while compiling, in sample'],
    ['return Atomics.add(bytes, 0, a)', 'Atomics.add on a Uint8Array, in sample'],
    ['return Math.round(a / 3)', 'round is not written as a function or a method, in sample'],
    ['return twice(a)', 'twice is not written as a function or a method, in sample'],
  ])('refuses what would not give the same result: %s', (body, message) => {
    const scope = {
      shares: [1, 0.5],
      spots: [{ x: 1 }, { x: 1.5 }],
      whole: [{ x: 1 }, { x: 2 }],
      bytes: new Uint8Array(4),
      twice: (value) => 2 * value,
    };
    expect(() => compile(body, scope)).toThrow(message);
  });
});

it('gives a world with every brain, walls, water and births the hash that it has as JavaScript', async () => {
  const scenario = {
    ...mixedWorld(600),
    cover: [{ kind: 'water', rect: [11_700, 18_700, 11_760, 19_000] }],
    ecology: { year: '60s' },
    settings: { lifePeriod: 2, rotTime: 10 },
  };
  const hashes = [];
  for (const [wish, workers] of [
    ['never', 1],
    ['always', 2],
  ]) {
    vi.stubEnv('STEPPE_COMPILE', wish);
    const pool = await WorldPool.create(await blueprintOf(scenario), workers);
    const { measures } = await pool.advance({ ticks: 3000, measure: true });
    hashes.push([await pool.read('hash'), measures.isCompiled]);
    await pool.close();
  }
  vi.unstubAllEnvs();
  expect(hashes).toEqual([
    [hashes[0][0], false],
    [hashes[0][0], true],
  ]);
});
