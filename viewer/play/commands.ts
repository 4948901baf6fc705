/** What an order needs before it can be sent. With `creature-or-closest`, the server can pick. */
export type Need = 'point' | 'member' | 'creature' | 'creature-or-closest';

export interface Command {
  label: string;
  /** In the menu. */
  key: string;
  do: string;
  activity?: string;
  needs?: Need;
  /** It cannot wait for the signal. */
  atOnce?: true;
}

export const ORDERS: Command[] = [
  { label: 'Go to', key: 'g', do: 'goto', needs: 'point' },
  { label: 'Wait here', key: 'w', do: 'wait' },
  { label: 'Follow', key: 'f', do: 'follow', needs: 'member' },
  { label: 'Attack', key: 'a', do: 'attack', needs: 'creature-or-closest' },
  { label: 'Sneak attack', key: 'x', do: 'stealth-attack', needs: 'creature-or-closest' },
  { label: 'Mark a target', key: 't', do: 'designate', needs: 'creature' },
  { label: 'Run away', key: 'r', do: 'run-away' },
  { label: 'Keep distance', key: 'd', do: 'keep-distance' },
  { label: 'Sneak', key: 's', do: 'stealth' },
  { label: 'Stop sneaking', key: 'n', do: 'no-stealth' },
  { label: 'Throw weapons', key: 'm', do: 'missile-weapon' },
  { label: 'Fight up close', key: 'c', do: 'hand-weapon' },
  { label: 'As you were', key: 'z', do: 'as-you-were', atOnce: true },
  { label: 'Take the lead', key: 'l', do: 'lead', atOnce: true },
];

const activity = (label: string, key: string, name: string, needs?: Need): Command => ({
  label,
  key,
  do: 'act',
  activity: name,
  needs,
});

export const ACTIVITIES: Command[] = [
  activity('Butcher', 'b', 'butcher', 'creature-or-closest'),
  activity('Shelter', '1', 'shelter'),
  activity('Climb a tree', '2', 'climb'),
  activity('Talk', '3', 'talk', 'creature-or-closest'),
  activity('Hire', '4', 'hire', 'creature-or-closest'),
  activity('Recruit', '5', 'recruit', 'creature-or-closest'),
  activity('Subdue', '6', 'subdue', 'creature-or-closest'),
  activity('Capture', '7', 'capture', 'creature-or-closest'),
  { ...activity('Stake a captive', '8', 'stake'), atOnce: true },
  activity('Feed a captive', '9', 'feed', 'creature-or-closest'),
];

export function labelOf(order: { do: string; activity?: string }): string {
  const command = [...ORDERS, ...ACTIVITIES].find((one) => one.do === order.do && one.activity === order.activity);
  return command?.label ?? order.activity ?? order.do;
}
