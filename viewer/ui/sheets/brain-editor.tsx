import { useState } from 'preact/hooks';
import type { BrainList } from '../../../proto/brains.ts';
import { inWords } from '../../../proto/words.ts';
import type { Access } from '../../net/access.ts';
import { postAdmin, read } from '../../net/api.ts';

interface Draft {
  name: string;
  text: string;
  words: BrainList;
}

interface Outcome {
  says: string;
  isError: boolean;
}

/** A shipped brain cannot change, so its copy gets a name that no brain has. */
async function draftOf(access: Access, brain: string, species: string): Promise<Draft> {
  const words = await read<BrainList>(access, 'brains');
  const { shipped, text = '' } = words.brains.find(({ name }) => name === brain) ?? {};
  let name = brain;
  for (let number = 1; shipped && words.brains.some((other) => other.name === name); number++)
    name = `${species}-brain${number > 1 ? `-${number}` : ''}`;
  return { name, text, words };
}

function Vocabulary({ words: { conditions, actions } }: { words: BrainList }) {
  const entries = [
    ...conditions.map(({ example, about }) => [example, about]),
    ...actions.map(({ name, about }) => [`do: ${name}`, about]),
  ];
  return (
    <details>
      <summary>Conditions and actions</summary>
      {entries.map(([word, about]) => (
        <p key={word} class="faint">
          <code>{word}</code> {about}.
        </p>
      ))}
    </details>
  );
}

/** For an admin: rewrites the brain of a wild animal's species. */
export function BrainEditor({ access, brain, species }: { access: Access; brain: string; species: string }) {
  const [draft, setDraft] = useState<Draft>();
  const [outcome, setOutcome] = useState<Outcome>();
  const showError = ({ message }: Error) => setOutcome({ says: message, isError: true });

  async function apply({ name, text }: Draft) {
    let { tick } = await postAdmin(access, `brains/${encodeURIComponent(name)}`, text);
    if (name !== brain) ({ tick } = await postAdmin(access, `species/${encodeURIComponent(species)}`, { brain: name }));
    setOutcome({ says: `Every wild ${inWords(species)} has this brain from tick ${tick}.`, isError: false });
  }

  return (
    <div class="brain-editor">
      {!draft && (
        <button type="button" class="solid" onClick={() => draftOf(access, brain, species).then(setDraft, showError)}>
          Edit its brain
        </button>
      )}
      {draft && (
        <>
          <input
            type="text"
            aria-label="The brain's name"
            value={draft.name}
            onInput={({ currentTarget }) => setDraft({ ...draft, name: currentTarget.value })}
          />
          <textarea
            aria-label="The brain, as YAML"
            rows={9}
            spellcheck={false}
            value={draft.text}
            onInput={({ currentTarget }) => setDraft({ ...draft, text: currentTarget.value })}
          />
          <button
            type="button"
            class="solid"
            disabled={!draft.name.trim() || !draft.text.trim()}
            onClick={() => apply(draft).catch(showError)}
          >
            Apply
          </button>
        </>
      )}
      <p role="status" class={outcome?.isError ? 'mistake' : 'faint'}>
        {outcome?.says}
      </p>
      {draft && <Vocabulary words={draft.words} />}
    </div>
  );
}
