import type { Keeper } from '../host/keeper.ts';
import type { Vault } from '../host/keyring.ts';
import type { Playback } from '../host/playback.ts';
import { DISK_FULL } from '../host/recorder.ts';
import { Refusal } from './refusal.ts';

function refuseUnwritten(error: Error): never {
  throw new Refusal(DISK_FULL.code, `The change to the tokens could not be written: ${error.message}.`);
}

/** A throwaway world has none. */
export function vaultOf({ keeper, playback }: { keeper?: Keeper; playback?: Playback }): Vault | undefined {
  if (keeper) {
    const { line } = keeper;
    return {
      read: () => line.ask((store) => store.tokens()),
      add: (token) => line.ask((store) => store.addToken(token)).catch(refuseUnwritten),
      remove: (id) => line.ask((store) => store.removeToken(id)).catch(refuseUnwritten),
    };
  }
  return (
    playback && {
      read: async () => playback.store.tokens(),
      remove: () => Promise.reject(new Refusal('replay', 'A replay writes nothing. Use "steppe token revoke".')),
    }
  );
}
