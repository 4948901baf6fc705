import fc from 'fast-check';
import type { Parser } from './parsers.ts';
import { spoiled } from './spoil.ts';

/** Throws, with the input, unless every spoiled input is read soundly or refused in the parser's own way. */
export async function fuzz(parser: Parser, seed: number, cases: number) {
  const good = parser.good.map((input) => Buffer.from(input));
  for (const input of good) await parser.read(input);
  const counts = { accepted: 0, refused: 0, slowestMs: 0 };
  const property = fc.asyncProperty(fc.oneof(...good.map(spoiled)), async (bytes) => {
    const start = performance.now();
    try {
      await parser.read(bytes);
      counts.accepted++;
    } catch (error) {
      if (!parser.isRefusal(error)) throw error;
      counts.refused++;
    }
    counts.slowestMs = Math.max(counts.slowestMs, performance.now() - start);
  });
  const { failed, counterexample, errorInstance } = await fc.check(property, { seed, numRuns: cases });
  if (!failed) return counts;
  const input = JSON.stringify(counterexample[0].toString('latin1', 0, 1000));
  throw new Error(`Seed ${seed} fails on ${input}`, { cause: errorInstance });
}
