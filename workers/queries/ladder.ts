import type { LadderLine, Line } from '../../proto/answers.ts';
import { type Brain, type BrainLine, REFLEXES } from '../sim/index.ts';

const flatten = (lines: readonly BrainLine[] = []): BrainLine[] =>
  lines.flatMap((line) => [line, ...flatten(line.lines)]);

/** The lines that were asked, in the brain's own words, and then those that the winner kept from being asked. */
export function ladderOf(brain: Brain, asked: Line[]): LadderLine[] {
  const reflexes: readonly BrainLine[] = brain.traits.hasReflexes ? REFLEXES : [];
  const describe = (line: BrainLine, state: LadderLine['state']): LadderLine => ({
    rule: line.rule,
    says: line.says,
    isReflex: reflexes.includes(line),
    state,
  });
  let rest = [...reflexes, ...brain.lines];
  const above = asked.map(({ rule, holds }, place) => {
    const at = rest.findIndex((line) => line.rule === rule);
    // An action can ask a question of its own, as grazing asks "tired".
    const line = rest[at] ?? { rule, says: rule[0].toUpperCase() + rule.slice(1).replaceAll('-', ' ') };
    const inner = (holds && line.lines) || [];
    // Nothing gets past an inner line that always holds.
    rest = inner.some(({ when }) => !when) ? [...inner] : [...inner, ...rest.slice(at + 1)];
    return describe(line, place === asked.length - 1 ? 'won' : holds ? 'passed' : 'failed');
  });
  const below = flatten(rest).filter(
    ({ rule }, place, all) => !all.slice(place + 1).some((later) => later.rule === rule),
  );
  return [...above, ...below.map((line) => describe(line, 'unasked'))];
}
