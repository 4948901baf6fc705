import type { CreatureAnswer, Finding, Why } from '../../proto/answers.ts';
import type { CreatureWords } from '../../proto/descriptions.ts';
import { capitalised, counted, inWords, nounFor, withArticle } from '../../proto/words.ts';
import { ACTIONS, type Creature, deathOf, NOBODY, ORDERS, rowOf, traitsOfSpecies, type World } from '../sim/index.ts';
import { reportOf } from './inspect.ts';
import { displayNameOf } from './names.ts';

/** The actions whose words can be followed by whom they are done to. */
const TAKES_OBJECT = ['hunt', 'attack', 'eat', 'flee', 'subdue', 'track', 'approach'];

const FLAG_WORDS = new Map(
  Object.entries({
    resting: 'catching its breath',
    hunting: 'looking for food',
    recovering: 'getting clear of a bump',
    avoiding: 'going round something',
    'under-fire': 'being shot at',
    leaving: 'walking away',
    winded: 'too winded to sprint',
    tired: 'needing a rest',
    diving: 'diving',
  }),
);

/** Its name, or words such as "a dire wolf" or "the dire wolf". */
export function mentionOf(world: World, me: Creature, article: 'a' | 'the'): string {
  const noun = nounFor(reportOf(world, me));
  return displayNameOf(world, me) ?? (article === 'a' ? withArticle(noun) : `the ${noun}`);
}

/** Turns the label of a brain's line, such as "Hungry" or "Sees prey", into a clause about `who`. */
export function clauseOf(says: string, who: string): string {
  const label = says.charAt(0).toLowerCase() + says.slice(1);
  if (label.startsWith('nothing')) return `${who} has nothing better to do`;
  if (/^(a|an|the|its|it|someone|something) /.test(label)) return label;
  if (label.startsWith('time ')) return `it is ${label}`;
  const startsWithVerb = /^(\w*[^s\W]s|bumped|cannot|gave|lost)\b/.test(label);
  return startsWithVerb ? `${who} ${label}` : `${who} is ${label}`;
}

/** The winning line, after the one that led to it. A line that acts for want of anything else needs no more said. */
function becauseOf({ ladder = [] }: Why, who: string): string {
  const held = ladder.filter(({ state }) => state === 'passed' || state === 'won').map(({ says }) => says);
  const told = held.slice(held.at(-1)?.startsWith('Nothing') ? -1 : -2);
  return told
    .map((says) => clauseOf(says, who))
    .map((clause, place, all) =>
      place > 0 && [clause, all[place - 1]].every((one) => one.startsWith(`${who} `))
        ? clause.slice(who.length + 1)
        : clause,
    )
    .join(' and ');
}

function subjectOf({ action, quarry, threat, target, lines }: Why): number | null {
  if (!TAKES_OBJECT.includes(action)) return null;
  const found = lines.at(-1)?.findings.find(({ value, limit }) => typeof value === 'number' && limit === undefined);
  return quarry ?? (found?.value as number | undefined) ?? (action === 'flee' ? (threat ?? target) : null);
}

function amountOf(world: World, { what, unit }: Finding, amount: number): string {
  if (what === 'fatigue') return `${Math.round((100 * amount) / world.settings.maxFatigue)}%`;
  if (unit === 's' && amount >= 120) return `${counted(amount / 60)} min`;
  const figure = amount < 10 ? String(Math.round(amount * 10) / 10) : counted(amount);
  return unit && unit !== what ? `${figure} ${unit}` : figure;
}

function describeFinding(world: World, finding: Finding): string {
  const { value, limit } = finding;
  const what = capitalised(finding.what);
  if (typeof value === 'boolean') return `${what}? ${value ? 'Yes' : 'No'}.`;
  if (value !== null && limit !== undefined) {
    const side = value === limit ? 'at' : value < limit ? 'under' : 'over';
    return `${what}: ${amountOf(world, finding, value)}, ${side} the limit of ${amountOf(world, finding, limit)}.`;
  }
  const other = value === null ? NOBODY : rowOf(world, value);
  return `${what}: ${other === NOBODY ? 'none' : mentionOf(world, other, 'a')}.`;
}

/** How it grazes matters only while it does, and its action then shows that. */
function describeFlag(flag: string): string[] {
  const [name, detail] = flag.split(': ');
  if (name === 'graze phase') return [];
  if (name === 'designated target') return ['a marked target'];
  const order = name === 'order' && ORDERS.find((kind) => kind.name === detail);
  return [order ? `the order “${order.says ?? inWords(order.name)}”` : (FLAG_WORDS.get(name) ?? inWords(name))];
}

function describeDeath(world: World, me: Creature): string {
  const death = deathOf(world, me);
  // A world stored by an older release does not know.
  if (!death) return 'Dead, of a cause that nobody saw.';
  const killer =
    death.killerSpecies && withArticle(nounFor({ species: death.killerSpecies, role: 'wild', alive: true }));
  const by = killer ? ` by ${killer}` : '';
  return {
    predation: `Killed${by}, for food.`,
    fight: `Killed${by}, in a fight.`,
    starvation: 'Starved to death.',
    age: 'Died of old age.',
    scenario: 'Dead from the start.',
    removed: 'Taken out of the world.',
  }[death.cause];
}

/** Puts an answer into words. Under fog it is given the censored answer, and so tells no more than that does. */
export function describeCreature(world: World, answer: CreatureAnswer): CreatureWords {
  const me = rowOf(world, answer.id);
  const name = displayNameOf(world, me);
  const plain = { name, kind: nounFor(answer), subject: null, figures: [], remembers: [] };
  if (!answer.alive) return { ...plain, sentence: describeDeath(world, me) };
  const doing = capitalised((ACTIONS as Record<string, string>)[answer.action]);
  const { why } = answer;
  if (!why) return { ...plain, sentence: `${doing}.` };

  const id = subjectOf(why);
  const other = id === null ? NOBODY : rowOf(world, id);
  const object = other === NOBODY ? '' : ` ${mentionOf(world, other, 'a')}`;
  const who = (traitsOfSpecies(world, world.creatures.species[me]).isPerson && name) || 'it';
  return {
    ...plain,
    sentence: `${doing}${object}, because ${becauseOf(why, who)}.`,
    subject: id === null || other === NOBODY ? null : { id, called: mentionOf(world, other, 'the') },
    figures: why.lines.map(({ findings }) => findings.map((finding) => describeFinding(world, finding))),
    remembers: why.flags.flatMap(describeFlag),
  };
}
