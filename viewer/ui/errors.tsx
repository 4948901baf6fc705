import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import type { Invitation } from '../net/invitation.ts';

export function ErrorPanel({
  title,
  lines,
  children,
}: {
  title: string;
  lines: string[];
  children?: ComponentChildren;
}) {
  return (
    <section class="panel error-panel" role="alert">
      <h2>{title}</h2>
      {lines.map((line) => (
        <p key={line}>{line}</p>
      ))}
      {children}
    </section>
  );
}

export function Refusal({ reason, invitation }: { reason: string; invitation: Invitation }) {
  const [isWrong, setWrong] = useState(false);
  const [title, ...lines] = invitation.access.token
    ? ['The server refused this link', reason, 'Ask whoever hosts this world for a new invitation.']
    : [
        'This world needs an invitation',
        'Paste yours, or ask the host for one. You will be taken to the place in this link.',
      ];
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    setWrong(!invitation.submit(String(new FormData(event.target as HTMLFormElement).get('invitation'))));
  };
  return (
    <ErrorPanel title={title} lines={lines}>
      <form onSubmit={submit}>
        <input type="text" name="invitation" aria-label="Invitation" placeholder="Your invitation" autocomplete="off" />
        <button type="submit" class="solid primary">
          Enter
        </button>
      </form>
      {isWrong && <p>That is not an invitation. Paste the whole link that the host gave you.</p>}
    </ErrorPanel>
  );
}
