import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Notice } from '../play/notices.ts';
import type { Prompt } from '../prompts/prompt.ts';

function Content({ title, text, answers }: Prompt) {
  return (
    <>
      <h2>{title}</h2>
      <p>{text}</p>
      <footer>
        {answers.map(({ label, key, isPrimary, choose }) => (
          <button type="button" key={label} class={isPrimary ? 'solid primary' : 'solid'} onClick={choose}>
            {label}
            {key && <kbd>{key.toUpperCase()}</kbd>}
          </button>
        ))}
      </footer>
    </>
  );
}

/** The panel takes the focus and not an answer, which a key meant for something else would choose. */
export function Question({ prompt, mayFocus }: { prompt: Prompt; mayFocus: boolean }) {
  const element = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    if (mayFocus) element.current?.focus();
  }, [prompt.name, mayFocus]);
  return (
    <section class="panel question scrolls" ref={element} role="alertdialog" aria-label={prompt.name} tabIndex={-1}>
      <Content {...prompt} />
    </section>
  );
}

export function Card({ prompt }: { prompt: Prompt }) {
  return (
    <section class="panel card scrolls" aria-label={prompt.name}>
      <Content {...prompt} />
    </section>
  );
}

export function NoticeList({ notices }: { notices: Notice[] }) {
  if (notices.length === 0) return null;
  return (
    <div class="notices" role="alert">
      {notices.map(({ key, text, tone }) => (
        <p class={`panel notice ${tone}`} key={key}>
          {text}
        </p>
      ))}
    </div>
  );
}
