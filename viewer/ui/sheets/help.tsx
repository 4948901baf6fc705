import { commandsFor, type Group, mayUse } from '../../input/commands.ts';
import { type PanelProps, Sheet } from '../parts.tsx';

/** What is not a single key. */
const GESTURES: Record<Group, string[][]> = {
  Watching: [
    ['Drag, arrows, WASD', 'Move the map'],
    ['Scroll, pinch, + −', 'Zoom'],
    ['Click, tap', 'Inspect a creature'],
    ['Esc', 'Close, or let go'],
  ],
  Commanding: [
    ['Right-click, long press', 'Go there, or act on that'],
    ['Click, tap a sign', 'Track it'],
    ['Shift + right-click', 'The same, on the signal'],
    ['Click, 1 to 0', 'Select one; Shift adds'],
    ['Shift + drag', 'Select with a box'],
    ['Y, N', 'Answer a question'],
  ],
  Hosting: [],
};

export function Help({ viewer, session }: PanelProps) {
  const groups = (Object.keys(GESTURES) as Group[]).filter((group) => mayUse(group, session));
  return (
    <Sheet title="Keys and gestures" close={() => viewer.toggleSheet('help')}>
      {session.canCommand && (
        <p>
          <b>To lay an ambush,</b> sneak into tall grass ahead of a herd. In Orders, hold a sneak attack until the
          signal. Keep still, and give it when they are a few steps away. <b>To hunt bison,</b> order “Throw weapons”
          before you attack.
        </p>
      )}
      {groups.map((group) => (
        <div key={group}>
          <h3>{group}</h3>
          <ul class="keys-list">
            {[
              ...GESTURES[group],
              ...commandsFor(session, viewer).flatMap(({ key, label, does, group: its }) =>
                key && its === group ? [[key.toUpperCase(), does ?? label]] : [],
              ),
            ].map(([key, does]) => (
              <li key={key}>
                {does}
                <kbd>{key}</kbd>
              </li>
            ))}
          </ul>
        </div>
      ))}
    </Sheet>
  );
}
