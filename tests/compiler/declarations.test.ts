import { expect, it } from 'vitest';
import { compile, resultsOf } from './engines.ts';

const RULES = `
  const calls = new Int32Array(1);
  function isOdd(n) { calls[0]++; return (n & 1) === 1; }
  const isLarge = (n) => n > 4;
  const not = (test) => Object.freeze({ test, negated: true });
  function holds(when, n) {
    if (typeof when === 'function') return when(n);
    return holds(when.test, n) !== when.negated;
  }
  function run(brain, n) {
    for (const line of brain.lines) {
      if (line.isOff) continue;
      if (line.when === undefined || holds(line.when, n)) return line.do(n, line.rule);
    }
    throw new Error('No line held.');
  }
  const INNER = { lines: [{ rule: 9, when: isLarge, do: (n) => -n }, { rule: 8, do: (n, rule) => rule }] };
  const BRAINS = [
    {
      name: 'first',
      ranges: [10, 20],
      traits: { eats: 'meat', isBold: true, range: 2.5, pack: 3 },
      think(n) { return n + this.traits.pack; },
      before: (n) => { calls[0] += n; },
      lines: [
        { rule: 1, isOff: true, do: () => 1000 },
        { rule: 2, when: not(not(isOdd)), do(n, rule) { return n * rule; } },
        { rule: 3, do: (n) => run(INNER, n) },
      ],
    },
    {
      name: 'second',
      ranges: [0.5, 40],
      traits: { eats: 'grass', isBold: false, range: 7, pack: 1, flies: true },
      think: function (n) { return n / 2; },
      lines: [{ rule: 4, when: not(isLarge), do: (n) => n + 0.5 }, { rule: 5, do: (n, rule) => rule }],
    },
  ];
  const brainOf = (n) => BRAINS[n & 1];
  function sizeOf({ traits: { pack, range } }) { return pack + range; }
  function twice(act, n) { return act(act(n)); }
`;

it.each([
  'return BRAINS[0].think(b) + BRAINS[1].think(a)',
  'return twice(BRAINS[1].think, a)',
  'return run(BRAINS[0], b)',
  'return run(BRAINS[a & 1], b) + 100 * calls[0]',
  'return BRAINS[calls[0]++ & 1].think(b) + calls[0]',
  'const brain = brainOf(a); brain.before?.(b); return brain.think(b) + run(brain, b) + calls[0]',
  'const brain = brainOf(a); if (brain.before !== undefined) brain.before(b); return calls[0]',
  'const { think } = BRAINS[1]; return think(a) + sizeOf(BRAINS[b & 1])',
  'return BRAINS[a & 1].ranges[b & 1]',
  'const { traits } = brainOf(a); return traits.isBold ? traits.range : traits.pack',
  "return brainOf(a).traits.eats === 'meat' && !brainOf(b).traits.isBold",
  'return (brainOf(a).traits.flies ?? false) || !brainOf(b).traits.flies',
  "switch (brainOf(a).name) { case 'second': return 2; default: return 1; }",
  'return (BRAINS[1].before?.(a).b.c ?? b) + (BRAINS[0].missing?.deeper.still ?? 3)',
  'for (const line of INNER.lines) if (line.when?.(a) ?? true) return line.rule; return 0',
  'let n = 0; for (const test of BRAINS[0].lines) { if (test.rule === a) continue; if (test.rule === b) break; n += test.rule; } return n',
  'let n = 0; for (const { think, name } of BRAINS) for (const line of brainOf(a).lines) if (name === "second") n += think(line.rule); return n',
])('gives what JavaScript gives for: %s', (body) => {
  const { original, compiled } = compile(body, RULES);
  const samples = [0, 1, 2, 3, 4, 5, 6, 7];
  expect(resultsOf(compiled, samples)).toEqual(resultsOf(original, samples));
});

it('leaves no trace of tests on fixed things', () => {
  const line = 'const LINE = { when: (n) => n > 4, isOff: false, says: "Large" };';
  const declared = compile('return !LINE.isOff && LINE.says !== undefined && (LINE.when?.(a) ?? true)', line);
  expect(declared.bytes).toEqual(compile('return a > 4').bytes);
});

it.each([
  ['return BRAINS[a].think(b)', 2],
  ['return BRAINS[a].before(b)', 1],
])('stops where JavaScript throws: %s', (body, index) => {
  const { original, compiled } = compile(body, RULES);
  expect(() => original(index, 0)).toThrow(TypeError);
  expect(() => compiled(index, 0)).toThrow('unreachable');
});

it.each([
  ['let brain = BRAINS[a]; return brain.traits.pack', 'an item of a list is used as a number'],
  ['return (a < b ? BRAINS[a] : BRAINS[b]).traits.pack', 'an item of a list is used as a number'],
  ['for (const count of calls) return count; return 0', 'for...of needs a const and a plain list'],
  ['return above(a)', 'is not written at the top level, so it may capture local names'],
])('refuses %s', (body, message) => {
  const closure = 'const limit = 1; const makeTest = (limit) => (n) => n > limit; const above = makeTest(5);';
  expect(() => compile(body, RULES + closure)).toThrow(message);
});
