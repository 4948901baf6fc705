interface Props {
  label: string;
  button: string;
  maxLength: number;
  initial?: string;
  /** The field is reset unless this resolves with false. */
  submit(text: string): unknown;
}

/** One line of text and a button. The field keeps its own value, since the panels are drawn again several times a second. */
export function TextForm({ label, button, maxLength, initial, submit }: Props) {
  const onSubmit = async (event: SubmitEvent) => {
    event.preventDefault();
    const form = event.currentTarget as HTMLFormElement;
    if ((await submit(String(new FormData(form).get('text')))) !== false) form.reset();
  };
  return (
    <form class="text-form" onSubmit={onSubmit}>
      <input
        type="text"
        name="text"
        aria-label={label}
        placeholder={label}
        maxLength={maxLength}
        defaultValue={initial}
        autocomplete="off"
        required
      />
      <button type="submit" class="solid primary">
        {button}
      </button>
    </form>
  );
}

/** A link to copy by hand, which works without HTTPS. */
export function LinkField({ label, url }: { label: string; url: string }) {
  return (
    <p class="text-form">
      <input
        type="text"
        aria-label={label}
        value={url}
        readOnly
        onFocus={({ currentTarget }) => currentTarget.select()}
      />
    </p>
  );
}
