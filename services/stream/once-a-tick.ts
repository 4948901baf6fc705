import type { WorldPool } from '../../workers/pool/pool.ts';

/** Only a tick changes the world, so until the next one the answer is given again. */
export function onceATick<Answer>({ world }: WorldPool, ask: () => Answer): () => Answer {
  let kept: { tick: number; answer: Answer } | undefined;
  return () => {
    if (kept?.tick !== world.tick) kept = { tick: world.tick, answer: ask() };
    return kept.answer;
  };
}
