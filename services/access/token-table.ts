import { ClientError } from '../client-error.ts';
import { DISK_FULL } from '../store/live/journal-writer.ts';
import type { Persistence } from '../store/live/persistence.ts';
import type { WorldStore } from '../store/sqlite/world-store.ts';
import type { TokenTable } from './token-store.ts';

function refuseUnwritten(error: Error): never {
  throw new ClientError(DISK_FULL.code, `The change to the tokens could not be written: ${error.message}.`);
}

/** A throwaway world has none. */
export function tokenTableOf(persistence?: Persistence, replayed?: WorldStore): TokenTable | undefined {
  if (persistence) {
    const { storage } = persistence;
    return {
      read: () => storage.call((store) => store.changedTokens()),
      add: (token) => storage.call((store) => store.addToken(token)).catch(refuseUnwritten),
      redeem: (id, token) => storage.call((store) => store.redeemToken(id, token)).catch(refuseUnwritten),
      remove: (id) => storage.call((store) => store.removeToken(id)).catch(refuseUnwritten),
    };
  }
  return (
    replayed && {
      read: async () => replayed.changedTokens(),
      remove: () => Promise.reject(new ClientError('replay', 'A replay writes nothing. Use "steppe token revoke".')),
    }
  );
}
