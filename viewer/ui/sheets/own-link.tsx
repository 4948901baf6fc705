import { type PanelProps, Sheet } from '../parts.tsx';
import { LinkField } from '../text-form.tsx';

/** One who joined by an open link has never been given a link of its own. */
export function OwnLinkSheet({ viewer, session: { access } }: PanelProps) {
  return (
    <Sheet title="Your link" close={() => viewer.toggleSheet('link')}>
      <p>It opens your band on any device. Keep it to yourself: whoever has it can play as you.</p>
      <LinkField label="Your link" url={`${access.base}#token=${encodeURIComponent(access.token ?? '')}`} />
    </Sheet>
  );
}
