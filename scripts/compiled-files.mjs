// Prints the functions that must keep to the compiled subset, by file. It fails if any branch of one does not.
import { blueprintOf } from '../dist/services/scenario/load.js';
import { WorldPool } from '../dist/workers/pool/pool.js';

const pool = await WorldPool.create(await blueprintOf({ squares: [1, 1] }), 1);
try {
  const files = await pool.read('compiledFunctions');
  for (const file of Object.keys(files).sort()) console.log(`${file}: ${[...new Set(files[file])].join(', ')}`);
} finally {
  await pool.close();
}
