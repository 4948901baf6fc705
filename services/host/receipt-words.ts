const ENDINGS = new Map([
  ['arrived', 'It has arrived.'],
  ['new-order', 'A newer order took its place.'],
  ['unreachable', 'There is no way to the goal.'],
  ['too-far', 'The search for a way gave up before it reached the goal.'],
  ['blocked', 'It made no headway, and gave up.'],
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
