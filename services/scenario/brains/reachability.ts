import type { ConditionPlan, LinePlan } from '../../../workers/sim/index.ts';
import type { Place } from '../input/source.ts';
import { PLAIN_CONDITIONS } from './vocabulary.ts';

/** Finds lines that can never act, from their conditions alone. */

/** A creature has one of each at a time. */
const EXCLUSIVE = ['season', 'in-cover'];

/** Whether `b` holds whenever `a` does, were neither negated. */
function isNarrower(a: ConditionPlan, b: ConditionPlan): boolean {
  if (a.kind !== b.kind) return PLAIN_CONDITIONS.get(a.kind)?.implies === b.kind;
  return a.name === b.name && (a.limit ?? Number.POSITIVE_INFINITY) <= (b.limit ?? Number.POSITIVE_INFINITY);
}

export function implies(a: ConditionPlan, b: ConditionPlan): boolean {
  if (a.isNegated) return b.isNegated && isNarrower(b, a);
  return b.isNegated ? EXCLUSIVE.includes(a.kind) && a.kind === b.kind && a.name !== b.name : isNarrower(a, b);
}

export function checkReachable(lines: readonly LinePlan[], place: Place): void {
  lines.forEach(({ when }, index) => {
    if (when.some((a) => when.some((b) => implies(a, { ...b, isNegated: !b.isNegated }))))
      place.at(index).fail('this line can never be reached, since its conditions cannot all hold. Remove one of them.');
    const above = lines.slice(0, index).find((line) => line.when.every((b) => when.some((a) => implies(a, b))));
    if (!above) return;
    const why = above.when.length === 0 ? 'always holds' : 'holds whenever this one does';
    place
      .at(index)
      .fail(
        `this line can never be reached, since "${above.rule}" comes first and ${why}. Move it above that line, or remove it.`,
      );
  });
  const last = lines[lines.length - 1];
  if (last.when.length > 0)
    place
      .at(lines.length - 1)
      .fail(
        `the list has no last resort, since "${last.rule}" does not always hold. End it with a line that needs nothing, such as {do: graze}.`,
      );
}
