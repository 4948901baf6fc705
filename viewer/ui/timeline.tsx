import { useState } from 'preact/hooks';
import { clockOf, counted } from '../play/words.ts';
import { IconButton } from './icon.tsx';
import { type PanelProps, Sheet } from './parts.tsx';

/** An admin's clock, and in a replay the whole of history to seek in. */
export function Timeline({
  viewer: { clock },
  session: { pace, tick, stats, welcome },
  isInSheet,
}: PanelProps & { isInSheet?: boolean }) {
  const [dragged, setDragged] = useState<number>();
  const history = stats.world?.history;
  const shown = dragged ?? clock.seeking ?? tick;
  return (
    <section class={`timeline ${history ? 'replay' : ''} ${isInSheet ? '' : 'panel'}`} aria-label="Clock">
      {history && (
        <IconButton icon="back" label="Step back" hotkey="," onClick={() => clock.add({ kind: 'step', by: -1 })} />
      )}
      <IconButton
        icon={pace.paused ? 'play' : 'pause'}
        label={pace.paused ? 'Resume' : 'Pause'}
        hotkey="P"
        onClick={() => clock.add({ kind: 'toggle', by: 1 })}
      />
      <IconButton icon="step" label="Step" hotkey="." onClick={() => clock.add({ kind: 'step', by: 1 })} />
      <IconButton icon="slower" label="Slower" hotkey="[" onClick={() => clock.add({ kind: 'speed', by: -1 })} />
      <output aria-label="Speed">{pace.speed}×</output>
      <IconButton icon="faster" label="Faster" hotkey="]" onClick={() => clock.add({ kind: 'speed', by: 1 })} />
      {history && (
        <input
          type="range"
          aria-label="Timeline"
          aria-valuetext={clockOf(shown, welcome.tickRate)}
          min={history.first}
          max={history.last}
          value={shown}
          onInput={({ currentTarget }) => setDragged(currentTarget.valueAsNumber)}
          onChange={({ currentTarget }) => {
            clock.add({ kind: 'seek', tick: currentTarget.valueAsNumber });
            setDragged(undefined);
          }}
        />
      )}
      <span class="clock faint">
        {clockOf(shown, welcome.tickRate)}
        {history && ` of ${clockOf(history.last, welcome.tickRate)}`}
        {clock.seeking === undefined ? pace.paused && ` · tick ${counted(shown)}` : ' · seeking…'}
      </span>
    </section>
  );
}

export function TimeSheet(props: PanelProps) {
  return (
    <Sheet title="Time" close={() => props.viewer.toggleSheet('time')}>
      <Timeline {...props} isInSheet />
    </Sheet>
  );
}
