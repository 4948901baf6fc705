/** Random programs in the compiled subset. */

const NUMBERS = [
  0,
  1,
  -1,
  2,
  3,
  7,
  31,
  32,
  255,
  1000,
  1024,
  0x7fff_ffff,
  -0x8000_0000,
  2 ** 32,
  0.5,
  -2.25,
  1e10 + 0.5,
  1e19,
];
const ARRAYS = { u8: 'Uint8Array', i16: 'Int16Array', u16: 'Uint16Array', i32: 'Int32Array', f64: 'Float64Array' };

class Writer {
  names = 0;
  functions = [];

  constructor(random) {
    this.random = random;
  }

  pick = (list) => list[this.random.between(0, list.length - 1)];
  one = (...makers) => this.pick(makers)();
  several = (least, most, make) => Array.from({ length: this.random.between(least, most) }, make);
  literal = () => `(${this.pick(NUMBERS)})`;
  item = (scope, depth) => this.pick([...scope.items, `ITEMS[${this.number(scope, depth)} & 3]`]);
  element = (scope, depth) => `${this.pick(Object.keys(ARRAYS))}[${this.number(scope, depth)} & 3]`;
  place = (scope, depth) => this.pick([...scope.lets, 'state.n', 'counter', this.element(scope, depth)]);

  number(scope, depth) {
    if (depth <= 0) return this.pick(['a', 'b', 'state.n', 'counter', this.literal(), ...scope.lets, ...scope.consts]);
    const n = () => this.number(scope, depth - this.pick([1, 1, 2]));
    const divisor = () => this.pick([`((${n()} & 15) + 1)`, 3, 8, 1000, 2.5]);
    return this.one(
      () => `(${n()} ${this.pick(['+', '-', '*'])} ${n()})`,
      () => `(${n()} ${this.pick(['&', '|', '^', '<<', '>>', '>>>'])} ${n()})`,
      () => `(${n()} / ${divisor()})`,
      () => `((${n()} | 0) % ${this.pick([`((${n()} & 15) + 1)`, 7, -4])})`,
      () => `(${this.pick(['-', '~'])}${n()})`,
      () => `Math.${this.pick(['floor', 'ceil', 'abs', 'sign', 'sqrt'])}(${n()})`,
      () => `Math.${this.pick(['min', 'max', 'imul'])}(${n()}, ${n()})`,
      () => `(${this.truth(scope, depth - 1)} ? ${n()} : ${n()})`,
      () => this.element(scope, depth - 1),
      () => `(${this.place(scope, depth - 1)} ${this.pick(['=', '+=', '-=', '^=', '>>='])} ${n()})`,
      () => this.pick(['(++$)', '($--)']).replace('$', this.place(scope, depth - 1)),
      () => (this.functions.length > 0 ? `${this.pick(this.functions)}(${n()}, ${n()})` : n()),
      () => (scope.hasItems ? `${this.item(scope, depth - 1)}.${this.pick(['size', `act(${n()}, ${n()})`])}` : n()),
    );
  }

  truth(scope, depth) {
    const [n, t] = [() => this.number(scope, depth - 1), () => this.truth(scope, depth - 1)];
    const compare = () => `(${n()} ${this.pick(['<', '<=', '>', '>=', '===', '!=='])} ${n()})`;
    if (depth <= 0) return compare();
    return this.one(
      compare,
      () => `(${t()} ${this.pick(['&&', '||', '==='])} ${t()})`,
      () => `!${t()}`,
      () =>
        scope.hasItems ? `(${this.item(scope, 0)}.${this.pick(['isOn', 'kind === "x"', 'hook !== undefined'])})` : t(),
    );
  }

  block(outer, depth, changes = {}) {
    const scope = structuredClone({ ...outer, ...changes });
    return `{\n${this.several(1, 3, () => this.statement(scope, depth)).join('\n')}\n}`;
  }

  statement(scope, depth) {
    const [name, n, t] = [`v${this.names++}`, () => this.number(scope, 3), () => this.truth(scope, 2)];
    const declare = (kind, list, value) => list.push(name) && `${kind} ${name} = ${value};`;
    const inside = (changes) => this.block(scope, depth - 1, changes);
    const exits = ['break', 'continue'];
    const simple = [
      () => declare('let', scope.lets, n()),
      () => declare('const', scope.consts, n()),
      () => `${this.place(scope, 1)} = ${n()};`,
      () => `if (${t()}) ${this.pick([`return ${n()}`, ...scope.exits])};`,
    ];
    const nested = [
      () => `if (${t()}) ${inside()} else ${inside()}`,
      () =>
        `for (let ${name} = 0; ${name} < (${n()} & 3); ${name}++) ${inside({ exits, consts: [...scope.consts, name] })}`,
      () => {
        const arm = (label) => `${label}: ${inside({ exits: [...scope.exits, 'break'] })} ${this.pick(['break;', ''])}`;
        return `switch (${n()} & 3) { ${this.pick([
          ['case 0', 'default', 'case 2'],
          ['case 3', 'case 1'],
        ])
          .map(arm)
          .join('\n')} }`;
      },
    ];
    const overItems = [
      () => declare('const', scope.items, this.item(scope, 1)),
      () => `${this.pick([...scope.items, 'ITEMS[1]'])}.hook?.(${n()}, ${n()});`,
      () => `for (const ${name} of ITEMS) ${inside({ exits, items: [...scope.items, name] })}`,
    ];
    return this.one(...simple, ...(depth > 0 ? [...nested, ...(scope.hasItems ? overItems : [])] : []));
  }

  body(depth, hasItems = false) {
    const scope = { lets: [], consts: [], items: [], exits: [], hasItems };
    return [...this.several(1, 3, () => this.statement(scope, depth)), `return ${this.number(scope, 3)};`].join('\n');
  }
}

/** The body of `sample(a, b)`, and the declarations that it uses. Its result takes in all that it can write. */
export function writeProgram(random) {
  const writer = new Writer(random);
  const arrays = Object.entries(ARRAYS).map(([name, type]) => `const ${name} = ${type}.of(1, 200, -3, 70000.5);`);
  const functions = ['f', 'g'].map((name) => {
    const text = writer.pick([`function ${name}(a, b)`, `const ${name} = (a, b) =>`]);
    const body = writer.body(1);
    writer.functions.push(name);
    return `${text} {\n${body}\n};`;
  });
  const items = writer.several(4, 4, () => {
    const act = writer.pick(['act: f', 'act: g', 'act: (a, b) => a - b', 'act(a) { return a + this.size; }']);
    const hook = writer.pick(['', 'hook: f']);
    return `{ size: ${writer.literal()}, isOn: ${writer.pick([true, false])}, kind: "${writer.pick(['x', 'y'])}", ${act}, ${hook} }`;
  });
  const main = `function main(a, b) {\n${writer.body(2, true)}\n}`;
  const state = [
    'state.n',
    'counter',
    ...Object.keys(ARRAYS).flatMap((name) => [0, 1, 2, 3].map((at) => `${name}[${at}]`)),
  ];
  return {
    declarations: [
      'let counter = 0; const state = { n: 5 };',
      ...arrays,
      ...functions,
      `const ITEMS = [${items}];`,
      main,
    ].join('\n'),
    body: `const result = main(a, b); return (b & 1) === 0 ? result : ${state.join(' ^ ')};`,
  };
}
