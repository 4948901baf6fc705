import { Refusal } from '../client-error.ts';
import type { Playback } from '../host/playback.ts';
import { DISK_FULL } from '../store/live/journal-writer.ts';
import type { Persistence } from '../store/live/persistence.ts';
import type { TokenTable } from './token-store.ts';

function refuseUnwritten(error: Error): never {
  throw new Refusal(DISK_FULL.code, `The change to the tokens could not be written: ${error.message}.`);
}

/** A throwaway world has none. */
export function tokenTableOf({
  persistence,
  playback,
}: {
  persistence?: Persistence;
  playback?: Playback;
}): TokenTable | undefined {
  if (persistence) {
    const { storage } = persistence;
    return {
      read: () => storage.call((store) => store.changedTokens()),
      add: (token) => storage.call((store) => store.addToken(token)).catch(refuseUnwritten),
      remove: (id) => storage.call((store) => store.removeToken(id)).catch(refuseUnwritten),
    };
  }
  return (
    playback && {
      read: async () => playback.store.changedTokens(),
      remove: () => Promise.reject(new Refusal('replay', 'A replay writes nothing. Use "steppe token revoke".')),
    }
  );
}
