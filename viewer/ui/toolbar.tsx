import { type Command, commandsFor } from '../input/commands.ts';
import { IconButton } from './icon.tsx';
import type { IconName } from './icon-paths.ts';
import { type PanelProps, Sheet } from './parts.tsx';

const WIDE_PIXELS = 1180;

/** Commands go by their icons here. Whatever has an icon and no place in a bar is under More. */
const BARS = {
  wide: ['next', 'tour', 'band', 'world', 'legend', 'help', 'more'],
  narrow: ['next', 'tour', 'band', 'world', 'more'],
  /** Under fog there are no hunts to tour. */
  player: ['band', 'chronicle', 'standings', 'help', 'more'],
  playerOnPhone: ['orders', 'sneak', 'signal', 'signs', 'band', 'more'],
  playing: ['orders', 'sneak', 'signal', 'band', 'next', 'more'],
  party: ['orders', 'sneak', 'signal'],
} satisfies Record<string, IconName[]>;

function barOf({ viewer, session }: PanelProps): IconName[] {
  if (session.canCommand && session.welcome.fog) return viewer.layout === 'desktop' ? BARS.player : BARS.playerOnPhone;
  if (viewer.layout !== 'desktop') return session.canCommand ? BARS.playing : BARS.narrow;
  return innerWidth > WIDE_PIXELS ? BARS.wide : BARS.narrow;
}

function Tool({ viewer, session, command, before }: PanelProps & { command: Command; before?(): void }) {
  const { icon, label, key, isOn, run } = command;
  const choose = () => {
    before?.();
    run(session, viewer);
  };
  return (
    icon && (
      <IconButton
        icon={icon}
        label={label}
        hotkey={key?.toUpperCase()}
        pressed={isOn?.(session, viewer)}
        onClick={choose}
      />
    )
  );
}

function Tools({ icons, ...props }: PanelProps & { icons: IconName[] }) {
  const commands = commandsFor(props.session, props.viewer);
  return icons
    .flatMap((name) => commands.filter(({ icon }) => icon === name))
    .map((command) => <Tool key={command.label} {...props} command={command} />);
}

export function Toolbar(props: PanelProps) {
  return (
    <nav class="panel toolbar" aria-label="Tools">
      <Tools {...props} icons={barOf(props)} />
    </nav>
  );
}

/** On a phone these are in the toolbar. */
export function PartyTools(props: PanelProps) {
  return <Tools {...props} icons={BARS.party} />;
}

export function More(props: PanelProps) {
  const { viewer, session } = props;
  const shown: IconName[] = [...barOf(props), ...BARS.party];
  const close = () => viewer.toggleSheet('more');
  return (
    <Sheet title="More" close={close}>
      <div class="tools">
        {commandsFor(session, viewer)
          .filter(({ icon }) => icon && !shown.includes(icon))
          .map((command) => (
            <Tool key={command.label} {...props} command={command} before={close} />
          ))}
      </div>
    </Sheet>
  );
}
