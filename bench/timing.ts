export const sum = (values: Iterable<number>): number => [...values].reduce((a, b) => a + b, 0);

export const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1];

export async function millisecondsOf(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}
