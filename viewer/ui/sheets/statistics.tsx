import { useMemo, useState } from 'preact/hooks';
import type { Ledger, Load } from '../../../proto/answers.ts';
import type { Session } from '../../play/session.ts';
import { capitalised, counted, inWords } from '../../play/words.ts';
import { populationsOf } from '../../play/world-stats.ts';
import { Meter, type PanelProps, Portrait, Sheet } from '../parts.tsx';
import { Chart } from './chart.tsx';
import { trendPoints } from './trend.ts';

const MAX_PHASES = 7;

const sum = (counts: number[]) => counts.reduce((total, count) => total + count, 0);

function Trend({ ticks = [], counts }: { ticks: number[] | undefined; counts: number[] }) {
  return (
    <svg class="trend" viewBox="0 0 100 20" preserveAspectRatio="none" aria-hidden="true">
      <polyline points={trendPoints(ticks, counts).join(' ')} />
    </svg>
  );
}

function LedgerSummary({ ledger, chosen, tickRate }: { ledger: Ledger; chosen: string | undefined; tickRate: number }) {
  const series = ledger.species.filter((name) => name === (chosen ?? name)).map((name) => ledger.series[name]);
  const counts = useMemo(
    () => ledger.ticks.map((_, place) => sum(series.map(({ population }) => population[place]))),
    [ledger, chosen],
  );
  const total = (listOf: (one: Ledger['series'][string]) => number[] | undefined) =>
    sum(series.map((one) => listOf(one)?.at(-1) ?? 0));
  const deaths = ledger.causes
    .map((cause) => [cause, total((one) => one.deaths[cause])] as const)
    .filter(([, count]) => count > 0);
  return (
    <>
      <h3>{chosen ? capitalised(inWords(chosen)) : 'All species'}</h3>
      <Chart ticks={ledger.ticks} counts={counts} tickRate={tickRate} />
      <p class="faint">
        Born: {counted(total((one) => one.births))}. Died:{' '}
        {deaths.map(([cause, count]) => `${counted(count)} (${inWords(cause)})`).join(', ') || 0}.
      </p>
    </>
  );
}

function Populations({ session: { stats, welcome } }: { session: Session }) {
  const [chosen, choose] = useState<string>();
  const { ledger, world } = stats;
  return (
    <>
      {ledger && <LedgerSummary ledger={ledger} chosen={chosen} tickRate={welcome.tickRate} />}
      {populationsOf(welcome.species, world?.census, ledger?.series).map(({ species, count, trend }) => (
        <button
          type="button"
          class="census"
          key={species.name}
          aria-pressed={chosen === species.name}
          onClick={() => choose(chosen === species.name ? undefined : species.name)}
        >
          <Portrait species={species} />
          <span>{inWords(species.name)}</span>
          <Trend ticks={ledger?.ticks} counts={trend} />
          <span>{counted(count)}</span>
        </button>
      ))}
    </>
  );
}

function Bar({ label, share, figure }: { label: string; share: number; figure: string }) {
  return (
    <li>
      <span>{label}</span>
      <Meter label={label} share={share} />
      <span>{figure}</span>
    </li>
  );
}

function Costs({
  load: { tickMs, phaseMs, workerJobs, ticks },
  session: { stats, welcome, pace },
}: {
  load: Load;
  session: Session;
}) {
  const phases = Object.entries(phaseMs).sort((a, b) => b[1] - a[1]);
  const shown = [
    ...phases.slice(0, MAX_PHASES),
    ['the rest', sum(phases.slice(MAX_PHASES).map(([, spent]) => spent))] as const,
  ];
  const jobs = sum(workerJobs) || 1;
  return (
    <>
      <h3>
        {ticks === 0
          ? 'No tick has run yet'
          : `A tick takes ${tickMs.toFixed(1)} of its ${(1000 / welcome.tickRate / pace.speed).toFixed(0)} ms`}
      </h3>
      <ul class="bars">
        {shown.map(([phase, spent]) => (
          <Bar
            key={phase}
            label={phase.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`)}
            share={spent / (tickMs || 1)}
            figure={`${spent.toFixed(2)} ms`}
          />
        ))}
      </ul>
      <h3>Share of the jobs, by worker</h3>
      <ul class="bars">
        {workerJobs.map((taken, worker) => (
          <Bar
            key={worker}
            label={`worker ${worker + 1}`}
            share={taken / jobs}
            figure={`${Math.round((100 * taken) / jobs)}%`}
          />
        ))}
      </ul>
      <label>
        <input
          type="checkbox"
          checked={stats.showsSquares}
          onClick={({ currentTarget }) => Object.assign(stats, { showsSquares: currentTarget.checked })}
        />
        Show map squares<kbd>V</kbd>
      </label>
      <p class="faint">A square's time is an estimate: the tick, shared out by head count.</p>
    </>
  );
}

export function Statistics({ viewer, session }: PanelProps) {
  const { load } = session.stats;
  return (
    <Sheet title={session.welcome.fog ? 'In sight' : 'Populations'} close={() => viewer.toggleSheet('statistics')}>
      <Populations session={session} />
      {load && <Costs load={load} session={session} />}
    </Sheet>
  );
}
