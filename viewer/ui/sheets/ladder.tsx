import type { LadderLine } from '../../../proto/answers.ts';
import type { DescribedCreature } from '../../../proto/descriptions.ts';
import { listed } from '../../play/words.ts';

type Line = LadderLine & { figures: string[] };

const SIGNS = { failed: 'no', passed: 'yes, so read on', won: 'yes', unasked: '' };

/** A line opens to show the figures that it went by. */
function Lines({ lines }: { lines: Line[] }) {
  return lines.map(({ rule, says, state, figures }) => {
    const row = (
      <>
        <span>{says}</span>
        <span>{SIGNS[state]}</span>
      </>
    );
    return (
      <li key={`${rule} ${state === 'unasked'}`} class={state} aria-current={state === 'won'}>
        {figures.length === 0 ? (
          <div class="row">{row}</div>
        ) : (
          <details>
            <summary class="row">{row}</summary>
            {figures.map((text) => (
              <small key={text}>{text}</small>
            ))}
          </details>
        )}
      </li>
    );
  });
}

/** A creature's rules in order. Reflexes seldom hold, so those that do not are folded into one line. */
export function Ladder({ report: { why, words } }: { report: DescribedCreature }) {
  const lines = (why?.ladder ?? []).map((line, place) => ({ ...line, figures: words.figures[place] ?? [] }));
  const idle = lines.filter(({ isReflex, state }) => isReflex && state === 'failed');
  const rest = lines.filter((line) => !idle.includes(line) && !(line.isReflex && line.state === 'unasked'));
  return (
    <>
      <h3>Its rules, the most urgent first</h3>
      <ol class="ladder">
        {idle.length > 0 && (
          <li class="failed">
            <details>
              <summary class="row">
                <span>{rest[0]?.isReflex ? 'A more urgent reflex' : 'Any reflex'}</span>
                <span>no</span>
              </summary>
              <ol>
                <Lines lines={idle} />
              </ol>
            </details>
          </li>
        )}
        <Lines lines={rest} />
      </ol>
      {words.remembers.length > 0 && <p class="faint">Keeps in mind: {listed(words.remembers)}.</p>}
    </>
  );
}
