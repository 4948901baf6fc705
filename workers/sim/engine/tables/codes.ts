type PascalCase<Name extends string> = Name extends `${infer First}-${infer Rest}`
  ? `${Capitalize<First>}${PascalCase<Rest>}`
  : Capitalize<Name>;

/** An enum made from its names, so that the two cannot drift apart: `['tall-grass']` gives `{ TallGrass: 0 }`. */
export function codesOf<Name extends string>(names: readonly Name[]): Readonly<Record<PascalCase<Name>, number>> {
  const keyOf = (name: string) => name.replace(/(?:^|-)(.)/g, (_, letter: string) => letter.toUpperCase());
  return Object.freeze(Object.fromEntries(names.map((name, code) => [keyOf(name), code]))) as never;
}

/** The compiler may treat what is frozen as a constant. */
export function deepFrozen<Value>(value: Value): Value {
  if (typeof value === 'object' && value !== null) Object.values(Object.freeze(value)).forEach(deepFrozen);
  return value;
}
