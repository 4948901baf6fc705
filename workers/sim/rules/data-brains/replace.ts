import { type BrainInput, reject, type Verdict } from '../inputs/inputs.ts';
import { retuneSpecies } from '../population/retune.ts';
import { type BrainPlan, MAX_BRAINS, MAX_OWN_RULES, withBrain } from '../state/brain-plans.ts';
import { raiseRulesEdition } from '../state/editions.ts';
import { writeJson } from '../state/shared-json.ts';
import { speciesOf } from '../state/species-list.ts';
import { Rule } from '../state/tables/codes.ts';
import type { World } from '../state/world.ts';
import { ownRulesOf } from './build.ts';

/** Null if a world has room for all of these. */
export function whyBrainsDoNotFit(plans: readonly BrainPlan[]): string | null {
  if (plans.length > MAX_BRAINS)
    return `that makes ${plans.length} brains, and a world holds ${MAX_BRAINS} of its own. Change one that it has.`;
  const rules = ownRulesOf(plans).length;
  return rules > MAX_OWN_RULES
    ? `that makes ${rules} names of rules, and a world holds ${MAX_OWN_RULES} of its own. Use a name in several brains.`
    : null;
}

/** Serial. Adds or replaces a brain. Those who have it decide afresh on this tick. */
export function replaceBrain(world: World, { plan }: BrainInput): Verdict {
  const plans = withBrain(world.brainPlans, plan);
  const problem = whyBrainsDoNotFit(plans);
  if (problem) return reject('too-many-brains', `With this brain ${problem}`);
  world.shards?.loadAll('to change');
  const before = world.rulebook.names.rule;
  writeJson(world.rulebook.names, world.brainText, world.totals.brainText, plans);
  raiseRulesEdition(world);
  const codes = before.map((name) => Math.max(Rule.None, world.rulebook.names.rule.indexOf(name)));
  const { rule, fleeRule } = world.creatures;
  for (let me = 0; me < world.totals.rows[0]; me++) {
    rule[me] = codes[rule[me]];
    fleeRule[me] = codes[fleeRule[me]];
  }
  // Its species may have other traits now.
  return retuneSpecies(world, { type: 'species', species: speciesOf(world) }, plan.name);
}
