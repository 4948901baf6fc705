import { expect, it } from 'vitest';
import { Random } from '../../workers/sim/engine/math/random.ts';
import { compile } from './engines.ts';
import { writeProgram } from './programs.ts';

const [FIRST, LAST] = (process.env.PROGRAM_SEEDS ?? '1..100').split('..').map(Number);
const INPUTS = [0, 1, -1, 6, -77, 1000, 65_537, 0x7fff_ffff, -0x8000_0000];

it('gives the results of JavaScript for random programs, checked or not', () => {
  let compared = 0;
  for (let seed = FIRST; seed <= (LAST ?? FIRST); seed++) {
    const { body, declarations } = writeProgram(new Random(seed));
    const [plain, checked] = [compile(body, declarations), compile(body, declarations, true)];
    try {
      for (const a of INPUTS)
        for (const b of INPUTS) {
          const results = [checked.compiled, plain.compiled, plain.original].map((run) => Number(run(a, b)) + 0);
          if (new Set(results).size > 1)
            expect.fail(`${declarations}\nPROGRAM_SEEDS=${seed}: sample(${a}, ${b}) gives ${results}`);
          compared++;
        }
    } catch (error) {
      // The program has left the subset, and the engines need agree no further.
      if (!(error instanceof RangeError && error.message.includes('is past 2^53'))) throw error;
    }
  }
  expect(compared).toBeGreaterThan((LAST - FIRST || 0) * INPUTS.length ** 2 * 0.7);
});
