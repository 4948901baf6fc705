import {
  readCreatureEdit,
  readEncounterCall,
  readNewWall,
  readSettingsEdit,
  readWallRemoval,
} from '../../services/edits/read-edits.ts';
import { readSpawn } from '../../services/edits/spawn.ts';
import { BODY } from '../../services/http/openapi.ts';
import { readPostedBrain } from '../../services/http/routes/brains.ts';
import { retunedSpecies } from '../../services/scenario/species/retune.ts';
import { namesOfBands, speciesOf } from '../../workers/sim/index.ts';

/** What the server would make of an admin's request. */
export function inputOf({ method, path, body }, world) {
  const [route, name] = path.split('/');
  const source = { value: body, place: BODY };
  if (route === 'species')
    return { type: 'species', species: retunedSpecies(speciesOf(world), name, body, BODY, world.brainPlans) };
  if (route === 'brains') return { type: 'brain', plan: readPostedBrain(world, name, body) };
  if (route === 'bands' && name) return { type: 'remove-band', band: namesOfBands(world).indexOf(name) };
  if (route === 'bands') return { ...body, type: 'band', near: body.near && namesOfBands(world).indexOf(body.near) };
  if (route === 'settings') return readSettingsEdit(world, source);
  if (route === 'encounters') return readEncounterCall(world, source);
  if (route === 'walls') return name ? readWallRemoval(name) : readNewWall(world, source);
  if (route === 'spawn') return readSpawn(world, source);
  return method === 'DELETE' ? { type: 'remove', creature: name } : readCreatureEdit(world, name, source);
}
