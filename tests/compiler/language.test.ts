import { describe, expect, it } from 'vitest';
import { Random } from '../../workers/sim/engine/math/random.ts';
import { compile, resultsOf } from './engines.ts';

describe('the compiler', () => {
  const random = new Random(1);
  const edges = [0, 1, -1, 7, -7, 1000, 65_536, 0x3fff_ffff, -0x8000_0000, 0x7fff_ffff];
  const samples = [...edges, ...Array.from({ length: 20 }, () => random.between(-3_000_000, 3_000_000))];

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
    'return Math.min(Math.sqrt(a), 3)',
    'return Math.max(Math.sqrt(a), b / 2, 1)',
    'return Math.sign(Math.sqrt(a) - 3)',
    'return ((a / 3) * b * 1000.5) | 0',
    'return (Math.floor((a / 7) * b * b * 1e3) >>> 0) + ((a * 1e300) | 0) + ((a * 1e300 * 1e300) | 0)',
    `return ((${2 ** 51} + 0.5) * Math.sign(a) + (b % 3) / 2) | 0`,
    'const key = "z", { [key]: z, "x": x } = spots[1]; return z * a + x',
    'const { 1: second } = small; small[1] = a; return small[1] - second + small["length"]',
    'let n = 0; return first(a, n++) + n',
    'small[0] = a; return alias[1]',
    'return (a & 1) === undefined ? 0 : ownName(a)',
    'state.last = a; state.last /= 4; return state.last + spots[b & 1].z + spots[a & 1].x',
  ])('gives what JavaScript gives for: %s', (body) => {
    const { original, compiled } = compile(
      body,
      `const small = new Int16Array(4), alias = new Uint8Array(small.buffer), state = { last: 0 };
       const spots = [{ x: 1, z: -2 }, { x: 3.5, z: 4, key: 9 }], first = (n) => n, inner = { length: 5 };
       const ownName = function inner(n) { return n + inner.length; };`,
    );
    expect(resultsOf(compiled, samples)).toEqual(resultsOf(original, samples));
  });

  it.each([
    ['const mark = ++state.searches; return stamps[a] === mark ? -1 : mark', 8],
    ['state.searches /= 2; return state.searches', 3.5],
  ])('goes on from what JavaScript has left in a variable: %s', (body, expected) => {
    const { compiled } = compile(body, 'const state = { searches: 7 }, stamps = Float64Array.of(1);');
    expect(Number(compiled(0, 0))).toBe(expected);
  });

  it('reads and writes shared arrays that are outside its memory', () => {
    const body = 'far[a & 1] = b; far[a & 1] -= 3; wide[0] = a / 3; return far[a & 1] * 2 + wide[0]';
    const declarations =
      'const far = new Int16Array(new SharedArrayBuffer(4)), wide = new Float64Array(new SharedArrayBuffer(8));';
    const { original, compiled, scope } = compile(body, declarations);
    expect(resultsOf(compiled, samples)).toEqual(resultsOf(original, samples));
    compiled(1, -40);
    expect(scope.far()[1]).toBe(-43);
  });

  it.each([
    ['return [a, b].length', 'no ArrayExpression is allowed, in sample (sample.ts)'],
    ['return a || b', 'not a boolean'],
    ['a = 1; return a', 'a parameter is assigned to'],
    ['return nothing + a', 'nothing is not known'],
  ])('refuses %s', (body, message) => {
    expect(() => compile(body)).toThrow(message);
  });

  it.each([
    ['return whole[a & 1]?.x', 'a test for undefined on something that is not known while compiling, in sample'],
    ['return bytes[a] ?? 1', 'a test for undefined on something that is not known while compiling, in sample'],
    ['return Atomics.add(bytes, 0, a)', 'Atomics.add on a Uint8Array, in sample'],
    ['return gauge.level', 'level is a getter'],
    ['return gauge.peek()', 'no PrivateIdentifier is allowed'],
    ['return Atomics.add(elsewhere, 0, a)', 'an array outside the memory'],
    ['whole[0].x = a; return whole[b & 1].x', 'x is assigned to, and also read through a list'],
    ['whole[0] = a', 'a plain list is assigned to'],
    ['if (a < b) { var n = 1; } return 1', 'no var is allowed'],
    ['return later(a)', 'later is async or a generator'],
    ['return process.pid', 'the name process is not known'],
    ['return Math.round(a / 3)', 'round is built in, in sample'],
  ])('refuses what would not give the same result: %s', (body, message) => {
    const declarations = `const whole = [{ x: 1 }, { x: 2 }], bytes = new Uint8Array(4), later = async (n) => n;
      const elsewhere = new Int32Array(new SharedArrayBuffer(4));
      class Gauge { #n = 1; n = 2; get level() { return bytes[0]; } peek() { return this.#n; } }
      const gauge = new Gauge();`;
    expect(() => compile(body, declarations)).toThrow(message);
  });
});
