import { useState } from 'preact/hooks';
import { clockOf, counted } from '../play/words.ts';
import { IconButton } from './icon.tsx';
import type { PanelProps } from './parts.tsx';

/** An admin's clock, and in a replay the whole of history to seek in. */
export function Timeline({ session: { clock, pace, tick, stats, welcome } }: PanelProps) {
  const [dragged, setDragged] = useState<number>();
  const history = stats.world?.history;
  const shown = dragged ?? clock.seeking ?? tick;
  return (
    <section class={history ? 'panel timeline replay' : 'panel timeline'} aria-label="Time">
      {history && <IconButton icon="back" label="Step back" hotkey="," onClick={() => clock.stepBack()} />}
      <IconButton
        icon={pace.paused ? 'play' : 'pause'}
        label={pace.paused ? 'Resume' : 'Pause'}
        hotkey="P"
        onClick={() => clock.togglePause()}
      />
      <IconButton icon="step" label="Step" hotkey="." onClick={() => clock.step()} />
      <IconButton icon="slower" label="Slower" hotkey="[" onClick={() => clock.shiftSpeed(-1)} />
      <output aria-label="Speed">{pace.speed}×</output>
      <IconButton icon="faster" label="Faster" hotkey="]" onClick={() => clock.shiftSpeed(1)} />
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
            void clock.seek(currentTarget.valueAsNumber);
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
