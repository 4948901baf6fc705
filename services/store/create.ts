import { mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Blueprint } from '../../workers/create.ts';
import type { WorldPool } from '../../workers/pool.ts';
import { namesOfBands } from '../../workers/sim/index.ts';
import { causeOf } from '../file-errors.ts';
import { InputError } from '../input-error.ts';
import { publishDraft } from './drafts.ts';
import { createDatabase, DATABASE_FILE, holdsWorld } from './sqlite/database.ts';
import { checksumOf } from './sqlite/packing.ts';
import { type Origin, WorldStore } from './sqlite/world-store.ts';

const DRAFT = `${DATABASE_FILE}.draft`;

/** Throws unless a world can be put there without overwriting anything. A draft that a crash left does not count. */
export function requireEmptyFolder(folder: string): void {
  if (holdsWorld(folder))
    throw new InputError(`${folder}: already holds a world. Give another folder, or remove this one yourself.`);
  let names: string[] = [];
  try {
    names = readdirSync(folder).filter((name) => !name.startsWith(DRAFT) && name !== 'lost+found');
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code !== 'ENOENT')
      throw new InputError(
        `${folder}: cannot hold a world: ${code === 'ENOTDIR' ? 'it is not a folder' : causeOf(error)}.`,
      );
  }
  if (names.length > 0)
    throw new InputError(
      `${folder}: holds no world, but is not empty (it has "${names[0]}"). Give a new or empty folder.`,
    );
}

/** `write` makes a database at the path given. It becomes the folder's world only once whole, so a crash leaves no half world. */
export async function installWorld(folder: string, write: (draft: string) => Promise<void>): Promise<void> {
  requireEmptyFolder(folder);
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
  } catch (error) {
    throw new InputError(`${folder}: cannot be made: ${causeOf(error)}.`);
  }
  const draft = join(folder, `${DRAFT}-${process.pid}`);
  try {
    rmSync(draft, { force: true });
    await write(draft);
    publishDraft(draft, join(folder, DATABASE_FILE));
  } finally {
    rmSync(draft, { force: true });
  }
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

/** Call it before the pool is made. Imported land counts, since the same words can name another file. */
export function originOf(scenario: string, { plan, land, population }: Blueprint): Origin {
  const landDigests =
    typeof land === 'string'
      ? land
      : [land.heights, land.cover].map(({ buffer }) => checksumOf(new Uint8Array(buffer)));
  return {
    plan,
    scenario,
    fingerprint: checksumOf(JSON.stringify([{ ...plan, squareSize: 0 }, landDigests, population])),
  };
}
