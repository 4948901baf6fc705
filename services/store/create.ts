import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { WorldPool } from '../../workers/pool/pool.ts';
import { namesOfBands } from '../../workers/sim/index.ts';
import { InputError } from '../input-error.ts';
import { writeAtomically, writerOfDraft } from './drafts.ts';
import { explainFailure, explainingFailures } from './errors.ts';
import { createFolder } from './ownership.ts';
import { createDatabase, DATABASE_FILE, holdsWorld, turnOnWriteAheadLog } from './sqlite/database.ts';
import { type Origin, WorldStore } from './sqlite/world-store.ts';

/** What desktops, file servers and Git put in a folder that is otherwise empty. */
const SYSTEM_FILE =
  /^(\.DS_Store|\._.*|\.localized|\.Spotlight-V100|\.fseventsd|\.TemporaryItems|\.Trash(es|-\d+)?|Icon\r|Thumbs\.db|desktop\.ini|System Volume Information|\$RECYCLE\.BIN|\.directory|lost\+found|@eaDir|\.snapshots?|\.gitkeep|\.keep)$/i;

/** Throws unless a world can be put there without overwriting anything. A draft that a crash left does not count. */
export function requireEmptyFolder(folder: string): void {
  if (holdsWorld(folder))
    throw new InputError(`${folder}: already holds a world. Give another folder, or remove this one yourself.`);
  let names: string[] = [];
  try {
    names = readdirSync(folder);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ENOTDIR') throw new InputError(`${folder}: cannot hold a world: it is not a folder.`);
    if (code !== 'ENOENT') throw explainFailure(folder, 'read', error);
  }
  const other = names.find((name) => !SYSTEM_FILE.test(name) && writerOfDraft(name, DATABASE_FILE) === undefined);
  if (other !== undefined)
    throw new InputError(
      `${folder}: holds no world, but is not empty (it has "${other}"). Give a new or empty folder.`,
    );
}

/** `write` makes a database at the path given. It becomes the folder's world only once whole, so a crash leaves no half world. */
export async function installWorld(folder: string, write: (draft: string) => unknown): Promise<void> {
  requireEmptyFolder(folder);
  await explainingFailures(folder, 'written', () => createFolder(folder));
  await writeAtomically(join(folder, DATABASE_FILE), 0o666, async (draft) => {
    await write(draft);
    // Two commands that both tried this later would collide.
    turnOnWriteAheadLog(draft);
  });
}

/** Stores the pool's world as it stands, as a new world. `addMore` may add more before it is put in place. */
export function createStoredWorld(
  folder: string,
  origin: Origin,
  pool: WorldPool,
  addMore?: (store: WorldStore) => void | Promise<void>,
): Promise<void> {
  return installWorld(folder, async (draft) => {
    const store = new WorldStore(createDatabase(draft));
    try {
      store.setFact('origin', origin);
      store.setFact('bands', namesOfBands(pool.world));
      await store.setLand(pool.world.terrain);
      await store.writeCheckpoint(await pool.save());
      await addMore?.(store);
    } finally {
      store.close();
    }
  });
}
