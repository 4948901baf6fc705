const PATHS = {
  next: 'M4 4l12 12M13 19l6-6M17 17l3 3M20 4L8 16M5 13l6 6M7 17l-3 3',
  tour: 'M3 7h12v10H3zM15 11l6-3v8l-6-3',
  band: 'M6 21V4l12 4-12 5',
  world: 'M3 6l6-2 6 2 6-2v14l-6 2-6-2-6 2zM9 4v14M15 6v14',
  statistics: 'M4 4v16h16M7 15l4-5 3 3 5-7',
  legend: 'M4 6h2M4 12h2M4 18h2M10 6h10M10 12h10M10 18h10',
  sound: 'M4 10v4h4l5 4V6l-5 4zM16 9q2 3 0 6M19 6q4 6 0 12',
  muted: 'M4 10v4h4l5 4V6l-5 4zM17 10l4 4M21 10l-4 4',
  link: 'M9 15l6-6M11 7l2-2a4 4 0 016 6l-2 2M13 17l-2 2a4 4 0 01-6-6l2-2',
  help: 'M8 9a4 4 0 116 3.5q-2 1-2 3M12 20v-.2',
  close: 'M6 6l12 12M18 6L6 18',
  pause: 'M8 5v14M16 5v14',
  play: 'M7 5l12 7-12 7z',
  step: 'M6 6l9 6-9 6zM18 6v12',
  back: 'M18 6l-9 6 9 6zM6 6v12',
  slower: 'M6 12h12',
  faster: 'M6 12h12M12 6v12',
};

interface Props {
  icon: keyof typeof PATHS;
  label: string;
  hotkey?: string;
  /** Shows the label beside the icon, where there is room. */
  worded?: boolean;
  pressed?: boolean;
  onClick(): unknown;
}

export function IconButton({ icon, label, hotkey, worded, pressed, onClick }: Props) {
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
        <path d={PATHS[icon]} />
      </svg>
      {worded && <span class="word">{label}</span>}
    </button>
  );
}
