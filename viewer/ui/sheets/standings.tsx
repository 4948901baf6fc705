import type { Standing } from '../../../proto/chronicle.ts';
import { counted, inWords } from '../../play/words.ts';
import { type PanelProps, Sheet } from '../parts.tsx';

function recordsOf({ kills, biggestKill, bestStreak, tamed, hoards, quests }: Standing): string {
  const some = (count: number, noun: string) => count > 0 && `${counted(count)} ${noun}${count === 1 ? '' : 's'}`;
  const records = [
    some(kills, 'kill'),
    biggestKill && `biggest: ${inWords(biggestKill.species)}`,
    bestStreak > 1 && `${counted(bestStreak)} in a row with no loss`,
    tamed > 0 && `${counted(tamed)} tamed`,
    some(hoards, 'hoard'),
    some(quests, 'quest'),
  ];
  return records.filter(Boolean).join(' · ');
}

export function StandingsSheet({ viewer, session: { reader, welcome } }: PanelProps) {
  return (
    <Sheet title="Standings" close={() => viewer.toggleSheet('standings')}>
      <table class="standings">
        <thead class="faint">
          <tr>
            <th colSpan={2}>Band</th>
            <th>Last hour</th>
            <th>Best hour</th>
          </tr>
        </thead>
        <tbody>
          {reader.standings?.bands.map((one) => (
            <tr key={one.name} class={one.name === welcome.band ? 'own' : ''}>
              <td class="faint">{one.rank}</td>
              <td>
                <b>{one.name}</b>
                <small class="faint">{recordsOf(one)}</small>
              </td>
              <td>{counted(one.recent)}</td>
              <td>{counted(one.bestHour)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <p class="faint">
        Kills earn points by their size, and so do tamings, hoards and quests. The last hour decides, so anyone can
        lead.
      </p>
    </Sheet>
  );
}
