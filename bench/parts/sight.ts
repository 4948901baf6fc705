import { clearsGround, FOOT, groundAt, Random, type Terrain } from '../../workers/sim/index.ts';
import type { Plan } from '../plan.ts';
import { millisecondsOf } from '../timing.ts';
import { withWarmWorld } from '../warm-world.ts';

/** Four squares by four, which take in hills as well as plains. */
const LAND_FOR_CREATURES = 62_400;
const EYE = 5 * FOOT;
/** Stepping can miss a crest between two steps, and rounds heights, so a few grazing lines may differ. */
const MAX_DIFFERING = 0.005;

type SightTest = typeof clearsGround;

const stepFootByFoot: SightTest = (terrain, ax, ay, az, bx, by, bz) => {
  const steps = Math.ceil(Math.hypot(bx - ax, bz - az) / FOOT);
  for (let step = 1; step < steps; step++) {
    const along = step / steps;
    if (ay + (by - ay) * along <= groundAt(terrain, ax + (bx - ax) * along, az + (bz - az) * along)) return false;
  }
  return true;
};

/** Eye to eye, spread evenly over the half disc east of the first, because the exact test needs its ends in order. */
function linesOver(terrain: Terrain, count: number, range: number): Int32Array {
  const random = new Random(1);
  const lines = new Int32Array(6 * count);
  for (let made = 0; made < count; ) {
    const [ax, az] = [random.between(range, terrain.width - range), random.between(range, terrain.depth - range)];
    const [bx, bz] = [ax + random.between(1, range), az + random.between(-range, range)];
    if (Math.hypot(bx - ax, bz - az) > range) continue;
    lines.set([ax, groundAt(terrain, ax, az) + EYE, az, bx, groundAt(terrain, bx, bz) + EYE, bz], 6 * made++);
  }
  return lines;
}

async function timeTest(test: SightTest, terrain: Terrain, lines: Int32Array) {
  const answers = new Uint8Array(lines.length / 6);
  const run = () => {
    for (let at = 0; at < lines.length; at += 6) {
      const isClear = test(
        terrain,
        lines[at],
        lines[at + 1],
        lines[at + 2],
        lines[at + 3],
        lines[at + 4],
        lines[at + 5],
      );
      answers[at / 6] = isClear ? 1 : 0;
    }
  };
  run();
  return { answers, nanoseconds: (1e6 * (await millisecondsOf(run))) / answers.length };
}

/** Over the ground alone, which is all that stepping can test. */
export function measureSight({ sightLines }: Plan) {
  const creatures = Math.min(LAND_FOR_CREATURES, sightLines);
  return withWarmWorld({ creatures, workers: 1, warmup: 0 }, async ({ world: { terrain, settings } }) => {
    const lines = linesOver(terrain, sightLines, settings.sightRange);
    const exact = await timeTest(clearsGround, terrain, lines);
    const stepped = await timeTest(stepFootByFoot, terrain, lines);
    const differing = exact.answers.filter((answer, line) => answer !== stepped.answers[line]).length;
    return {
      lines: sightLines,
      blocked: exact.answers.filter((answer) => answer === 0).length,
      differing,
      exactNanoseconds: exact.nanoseconds,
      steppedNanoseconds: stepped.nanoseconds,
      agrees: differing <= MAX_DIFFERING * sightLines,
    };
  });
}
