import type { MeatChange } from '../../proto/answers.ts';

const ENDINGS = new Map([
  ['arrived', 'It has arrived.'],
  ['killed', 'Its target is dead.'],
  ['safe', 'It has got clear.'],
  ['finished', 'It has carried out the order.'],
  ['as-you-were', 'The order was cancelled.'],
  ['target-lost', 'It lost sight of its target.'],
  ['no-target', 'It sees no target.'],
  ['danger', 'Danger made it stop.'],
  ['no-meat', 'The band has too little meat.'],
  ['no-room', 'There is no room for another.'],
  ['new-order', 'A newer order took its place.'],
  ['unreachable', 'There is no way to the goal.'],
  ['too-far', 'The search for a way gave up before it reached the goal.'],
  ['blocked', 'It made no headway, and gave up.'],
  ['outrun', 'It could not gain on its target, and gave up the chase.'],
  ['out-of-reach', 'Its target stayed too high to strike.'],
  ['too-hurt', 'It is too badly hurt to go on with the attack.'],
  ['trail-lost', 'The sign that it followed has gone.'],
  ['hoard-empty', 'The hoard is empty.'],
  ['has-camp', "The band's camp is already there."],
  ['died', 'It died.'],
  ['target-gone', 'Its target is dead or gone.'],
  ['leash', 'It got too far from its owner, and is going back.'],
  ['left', 'It left the band.'],
]);

const STATUSES = {
  suspended: 'Something more pressing comes first, and then it will go on',
  resumed: 'It is carrying out the order',
  done: 'It has carried out the order',
  failed: 'It could not carry out the order',
  replaced: 'The order no longer stands',
};

/** A later receipt in plain words. The code of a suspension is a rule's name. */
export function explainStatus(status: keyof typeof STATUSES, code: string | undefined): string {
  if (code === undefined) return `${STATUSES[status]}.`;
  return (status !== 'suspended' && ENDINGS.get(code)) || `${STATUSES[status]} (${code.replaceAll('-', ' ')}).`;
}

/** Sentences to follow those, if the band's meat changed. */
export function explainMeat({ gained, paid }: MeatChange): string {
  const sentence = (verb: string, meat?: number) => (meat ? ` The band ${verb} ${Number(meat.toFixed(1))} meat.` : '');
  return sentence('gained', gained) + sentence('paid', paid);
}
