import { ORDER_KEYS } from '../play/orders/order-keys.ts';
import type { Session } from '../play/session.ts';
import type { IconName } from '../ui/icon-paths.ts';
import type { SheetName, Viewer } from '../viewer.ts';

type Of<Result> = (session: Session, viewer: Viewer) => Result;

export type Group = 'Watching' | 'Commanding' | 'Hosting';

export interface Command {
  /** On its button, and in the help unless `does` says more. */
  label: string;
  does?: string;
  key?: string;
  /** One with an icon has a button: in a bar that names it, or else under More. */
  icon?: IconName;
  group: Group;
  run: Of<unknown>;
  isOn?: Of<boolean>;
  /** Beyond what its group needs. */
  applies?: Of<boolean>;
}

const inGroup = (group: Group, commands: Omit<Command, 'group'>[]): Command[] =>
  commands.map((command) => ({ ...command, group }));

const opens = (sheet: SheetName): Pick<Command, 'run' | 'isOn'> => ({
  run: (_, viewer) => viewer.toggleSheet(sheet),
  isOn: (_, viewer) => viewer.sheet === sheet,
});

const gives = (order: keyof typeof ORDER_KEYS): Pick<Command, 'key' | 'run'> => ({
  key: ORDER_KEYS[order],
  run: ({ sender }) => sender.give({ do: order }),
});

const isCompact: Of<boolean> = (_, { layout }) => layout !== 'desktop';

/** All that a key or a tool does. The toolbar, the More sheet and the help are made from this list. */
export const COMMANDS = [
  ...inGroup('Watching', [
    {
      label: 'Next hunt',
      does: 'Next hunt or fight',
      key: 'n',
      icon: 'next',
      run: (_, viewer) => viewer.showNextHunt(),
    },
    {
      label: 'Tour',
      does: 'Tour hunts and fights',
      key: 't',
      icon: 'tour',
      run: ({ tour }) => tour.toggle(),
      isOn: ({ tour }) => tour.isOn,
    },
    {
      label: 'Your band',
      key: 'b',
      icon: 'band',
      run: (_, viewer) => viewer.showBand(),
      applies: ({ band }) => band.code !== undefined,
    },
    { label: 'Whole world', key: 'm', icon: 'world', run: ({ camera }) => camera.showWorld() },
    { label: 'Inspect the next creature on screen', key: 'i', run: (_, viewer) => viewer.pickNext() },
    { label: 'Follow the inspected creature', key: 'f', run: ({ inspection }) => inspection.toggleFollowing() },
    { label: 'Chronicle', icon: 'chronicle', ...opens('chronicle') },
    {
      label: 'Standings',
      icon: 'standings',
      ...opens('standings'),
      applies: ({ welcome }) => welcome.bands.some(Boolean),
    },
    {
      label: 'Players',
      icon: 'players',
      ...opens('host'),
      applies: ({ welcome }) => welcome.role === 'admin' && !welcome.replay,
    },
    { label: 'Legend', key: 'l', icon: 'legend', ...opens('legend') },
    { label: 'Events', icon: 'events', ...opens('events'), applies: isCompact },
    { label: 'Populations', does: 'Populations and load', key: 'h', icon: 'statistics', ...opens('statistics') },
    {
      label: 'Captions',
      does: 'Captions on or off',
      key: 'j',
      icon: 'captions',
      run: (_, { overlays: { captions } }) => Object.assign(captions, { isOn: !captions.isOn }),
      isOn: (_, { overlays }) => overlays.captions.isOn,
    },
    {
      label: 'Sound',
      does: 'Sound on or off',
      key: 'u',
      icon: 'sound',
      run: (_, { sounds }) => sounds.toggle(),
      isOn: (_, { sounds }) => sounds.isOn,
    },
    {
      label: 'Copy link',
      does: 'Copy a link to this view',
      key: 'k',
      icon: 'link',
      run: (session, { address }) => address.copy(session),
    },
    {
      label: 'What to watch',
      icon: 'eye',
      run: (_, { introductions }) => Object.assign(introductions, { showsIntro: true }),
      applies: ({ welcome }) => welcome.intro !== undefined,
    },
    {
      label: 'Remember me',
      icon: 'key',
      run: (_, viewer) => viewer.toggleRemembering(),
      isOn: (_, { invitation }) => invitation.isRemembered,
      applies: ({ access }) => access.token !== undefined,
    },
    { label: 'Your link', icon: 'ticket', ...opens('link'), applies: ({ welcome }) => welcome.role === 'player' },
    { label: 'Help', does: 'These keys', key: '?', icon: 'help', ...opens('help') },
    { label: 'More', icon: 'more', ...opens('more') },
  ]),
  ...inGroup('Commanding', [
    {
      label: 'Orders',
      key: 'o',
      icon: 'orders',
      run: ({ menu }) => menu.toggle(),
      isOn: ({ menu }) => menu.step !== 'closed',
    },
    {
      label: 'Sneak',
      does: 'Sneak, or stop sneaking',
      key: 'c',
      icon: 'sneak',
      run: ({ sender }) => sender.toggleSneaking(),
      isOn: ({ band }) => band.isSneaking,
    },
    {
      label: 'Signal',
      does: 'Give the signal',
      key: 'g',
      icon: 'signal',
      run: ({ sender }) => sender.signal(),
      isOn: ({ sender }) => sender.hasHeldOrders,
    },
    { label: 'Signs', icon: 'signs', ...opens('landmarks') },
    { label: 'Everyone: select nobody', key: 'e', run: ({ band }) => band.select([]) },
    { label: 'Attack the marked or closest', ...gives('attack') },
    { label: 'Run away', ...gives('run-away') },
    { label: 'As you were', ...gives('as-you-were') },
    { label: 'Make the selected the lead', ...gives('lead') },
    {
      label: 'First hunt',
      icon: 'guide',
      run: ({ news }, { introductions }) => introductions.startGuide(news.kill?.id),
    },
  ]),
  ...inGroup('Hosting', [
    { label: 'Time', icon: 'time', ...opens('time'), applies: isCompact },
    {
      label: 'Play again',
      icon: 'again',
      run: (_, { clock }) => clock.add({ kind: 'restart' }),
      applies: ({ welcome }) => welcome.intro !== undefined,
    },
    { label: 'Edit the world', icon: 'edit', ...opens('edit'), applies: ({ welcome }) => !welcome.replay },
    { label: 'Pause or resume', key: 'p', run: (_, { clock }) => clock.add({ kind: 'toggle', by: 1 }) },
    { label: 'Step a tick', key: '.', run: (_, { clock }) => clock.add({ kind: 'step', by: 1 }) },
    {
      label: 'Step back',
      key: ',',
      run: (_, { clock }) => clock.add({ kind: 'step', by: -1 }),
      applies: ({ welcome }) => welcome.replay,
    },
    { label: 'Slower', key: '[', run: (_, { clock }) => clock.add({ kind: 'speed', by: -1 }) },
    { label: 'Faster', key: ']', run: (_, { clock }) => clock.add({ kind: 'speed', by: 1 }) },
    {
      label: 'Map squares and their estimated cost',
      key: 'v',
      run: ({ stats }) => Object.assign(stats, { showsSquares: !stats.showsSquares }),
    },
  ]),
];

export function mayUse(group: Group, { canCommand, canRunClock }: Session): boolean {
  return group === 'Watching' || (group === 'Commanding' ? canCommand : canRunClock);
}

/** Those that this user can use here. */
export function commandsFor(session: Session, viewer: Viewer): Command[] {
  return COMMANDS.filter(({ group, applies }) => mayUse(group, session) && (applies?.(session, viewer) ?? true));
}
