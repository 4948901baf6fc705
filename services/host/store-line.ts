import type { Storage } from '../store/storage.ts';

/** Calls to the storage worker that fail, and do not hang, once it is lost. */
export class StoreLine {
  isLost = false;
  private readonly storage: Storage;
  /** Racing each call against `lost` itself would leave a reaction on it for ever. */
  private readonly waiting = new Set<(error: unknown) => void>();

  constructor(storage: Storage) {
    this.storage = storage;
    storage.lost.catch((error) => {
      this.isLost = true;
      for (const fail of this.waiting) fail(error);
    });
  }

  ask<Result>(call: (store: Storage['store']) => Promise<Result>): Promise<Result> {
    if (this.isLost) return this.storage.lost;
    return new Promise((resolve, reject) => {
      this.waiting.add(reject);
      call(this.storage.store)
        .then(resolve, reject)
        .finally(() => this.waiting.delete(reject));
    });
  }
}
