import { afterEach, describe, expect, it, vi } from 'vitest';
import { BUNDLE_SCOPE, compilePhases } from '../../workers/compiler/compiled-phases.ts';
import { MAX_PAGES } from '../../workers/compiler/wasm.ts';
import { compile, load, survey } from './engines.ts';

it.each([
  ['return bytes[a]', 4, '4 is no index of a list of 4: bytes[a], in sample (sample.ts)'],
  ['bytes[a] = 1', -1, '-1 is no index of a list of 4'],
  ['return bytes[a / 2]', 3, '1.5 is no index of a list of 4'],
  ['return spots[a].x', 3, '3 is no index of a list of 3'],
  ['return Atomics.add(words, a, 1)', 3, '3 is no index of a list of 3'],
  ['return a * a * a', 2 ** 30, 'is past 2^53: a * a'],
  ['let n = 9007199254740989; n += a; return n', 3, 'is past 2^53: n += a'],
  ['return 5 / -a', 0, '5 is divided by zero'],
])('checked code stops at %s', (body, bad, message) => {
  const declarations =
    'const bytes = new Uint8Array(4), words = new Int32Array(3), spots = [{ x: 1 }, { x: 2 }, { x: 3 }];';
  const { compiled, original } = compile(body, declarations, true);
  expect(Number(compiled(2, 0))).toBe(Number(original(2, 0)));
  expect(() => compiled(bad, 0)).toThrow(message);
});

describe('a branch that is dead in this world', () => {
  const declarations = `const plan = { isOn: false, walls: null, lines: [] };
    function bad(n) { return n || 1; }
    function good(n) { return n + 1; }`;

  it.each([
    'if (plan.isOn) return bad(a); return 0',
    'if (!plan.isOn) return 0; return bad(a)',
    'return plan.isOn ? bad(a) : 0',
    'return plan.isOn && bad(a) > 0',
    'return plan.walls?.count(bad(a)) ?? 0',
    'if (plan.walls !== null) { const { x } = plan.walls.list[a]; if (x > 0) return bad(a); } return 0',
    'for (const line of plan.lines) if (line.when(a)) return bad(a); return 0',
  ])('is checked too: %s', (body) => {
    expect(Number(compile(body, declarations).compiled(1, 1))).toBe(0);
    expect(() => survey(body, declarations)).toThrow('a condition is not a boolean, in bad (sample.ts), in sample');
    expect(survey(body.replace('bad', 'good'), declarations)).toEqual(['sample', 'good']);
  });
});

describe('compiled phases', () => {
  afterEach(() => vi.restoreAllMocks());

  function start(wish, body) {
    vi.stubEnv('STEPPE_COMPILE', wish);
    const scope = load(`let bonus = 0;
      const tuning = { gain: 1 }, list = [1, 2], spots = [{ x: 1 }], table = new Int32Array(2);
      function phase(world, job) { world.creatures.x[0] = ${body}; }
      function serialStep(change) { eval(change); }`);
    Object.assign(BUNDLE_SCOPE, scope);
    const wasm = new WebAssembly.Memory({ initial: 1, maximum: MAX_PAGES, shared: true });
    const world = { tick: 0, creatures: { x: new Int32Array(wasm.buffer) } };
    const warn = vi.spyOn(process, 'emitWarning').mockImplementation(() => {});
    const phases = [{ isCompiled: true, run: scope.phase() }];
    const runners = compilePhases(world, wasm, phases);
    const run = (runner = runners()[0]) => {
      runner.run(world, 0);
      return world.creatures.x[0];
    };
    return { run, runners, phases, change: scope.serialStep(), warnings: () => warn.mock.calls.flat() };
  }

  it('run as JavaScript, with a warning, if they are refused', () => {
    const { run, warnings } = start('always', '[4, 5].length');
    expect([run(), run()]).toEqual([2, 2]);
    expect(warnings()).toEqual([expect.stringMatching(/run as JavaScript.*no ArrayExpression is allowed, in phase/)]);
    expect(() => start('checked', '[4, 5].length')).toThrow('no ArrayExpression is allowed');
  });

  it.each([
    ['tuning.gain = 7', 'gain'],
    ['bonus = 6', 'bonus'],
  ])('go back to JavaScript after %s', (step, name) => {
    const { run, runners, phases, change, warnings } = start('always', 'tuning.gain + bonus');
    expect([run(), runners()[0] === phases[0], warnings()]).toEqual([1, false, []]);
    change(step);
    expect([run(), run()]).toEqual([7, 7]);
    expect(warnings()).toEqual([expect.stringContaining(`${name} was compiled as a constant, and has changed`)]);
  });

  it.each(['tuning.gain = 7', 'list[1] = 7', 'list.push(3)', 'spots[0].x = 7', 'table[1] = 7'])(
    'stop at the next job after %s, when checked',
    (step) => {
      const { run, runners, change } = start('checked', 'tuning.gain + list[job] + spots[job].x + table[job]');
      const [runner] = runners();
      expect(run(runner)).toBe(3);
      change(step);
      expect(() => run(runner)).toThrow('was compiled as a constant, and has changed');
    },
  );
});
