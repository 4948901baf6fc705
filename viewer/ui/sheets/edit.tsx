import { EDIT_TOOLS } from '../../play/edit-tools.ts';
import { capitalised, inWords } from '../../play/words.ts';
import { type PanelProps, Sheet } from '../parts.tsx';

export function Edit({ viewer, session: { edits, welcome } }: PanelProps) {
  return (
    <Sheet title="Edit the world" close={() => viewer.toggleSheet('edit')}>
      <div class="edit-tools">
        {EDIT_TOOLS.map((tool) => (
          <button
            type="button"
            key={tool}
            class={edits.tool === tool ? 'solid primary' : 'solid'}
            aria-pressed={edits.tool === tool}
            onClick={() => edits.choose(tool)}
          >
            {capitalised(tool)}
          </button>
        ))}
      </div>
      <div class="edit-tools">
        {edits.tool === 'place' && (
          <select
            aria-label="Species"
            onChange={({ currentTarget }) => Object.assign(edits, { species: currentTarget.value })}
          >
            {welcome.species.map(({ name }) => (
              <option key={name} value={name} selected={name === edits.species}>
                {capitalised(inWords(name))}
              </option>
            ))}
          </select>
        )}
        <p>{edits.hint}</p>
      </div>
    </Sheet>
  );
}
