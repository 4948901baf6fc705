import { useEffect, useState } from 'preact/hooks';
import { join, read } from '../net/api.ts';
import type { Invitation } from '../net/invitation.ts';
import { TextForm } from './text-form.tsx';

const MAX_NAME_LENGTH = 64;

/** What an open invitation shows, in place of the world. */
export function JoinPage({ invitation }: { invitation: Invitation }) {
  const { access, earlierToken } = invitation;
  const [problem, setProblem] = useState<string>();
  const [remembers, setRemembers] = useState(!earlierToken);
  const [isBusy, setBusy] = useState(false);
  const fail = (error: Error) => setProblem(error.message);
  useEffect(() => void read(access, 'join').catch(fail), []);
  const submit = async (name: string) => {
    if (isBusy) return false;
    setBusy(true);
    try {
      invitation.enterWith((await join(access, name)).token, remembers);
    } catch (error) {
      fail(error as Error);
      setBusy(false);
    }
    return false;
  };
  return (
    <section class="panel error-panel join scrolls" aria-label="Join">
      <h2>You are invited to the steppe</h2>
      <p>Lead four hunters through a living Stone Age world. Track game, make camp, and grow your band.</p>
      {earlierToken && (
        <p class="text-form">
          <button type="button" class="solid primary" onClick={() => invitation.enterWith(earlierToken, true)}>
            Back to the band that you have
          </button>
        </p>
      )}
      <TextForm label="Name your band" button="Join" maxLength={MAX_NAME_LENGTH} submit={submit} />
      {problem && (
        <p class="problem" role="alert">
          {problem}
        </p>
      )}
      <label>
        <input type="checkbox" checked={remembers} onClick={() => setRemembers(!remembers)} />
        Remember me on this device
      </label>
    </section>
  );
}
