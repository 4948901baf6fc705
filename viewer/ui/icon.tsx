import { ICON_PATHS, type IconName } from './icon-paths.ts';

interface Props {
  icon: IconName;
  label: string;
  hotkey?: string;
  pressed?: boolean;
  onClick(): unknown;
}

/** Its label is in view, except on the cross that closes a panel. */
export function IconButton({ icon, label, hotkey, pressed, onClick }: Props) {
  return (
    <button
      type="button"
      class="icon"
      data-icon={icon}
      aria-label={label}
      aria-pressed={pressed}
      title={hotkey ? `${label} (${hotkey})` : label}
      onClick={onClick}
    >
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <path d={ICON_PATHS[icon]} />
      </svg>
      {icon !== 'close' && <span class="word">{label}</span>}
    </button>
  );
}
