import { callUpEncounter, objectionToEncounter } from '../band-life/encounters.ts';
import type { Edit, Input, Rejection, Verdict } from '../inputs/inputs.ts';
import { objectionToSpawn, spawnGroup } from '../inputs/newcomers.ts';
import type { World } from '../state/world.ts';
import { changeSettings, objectionToSettings } from './change-settings.ts';
import { editCreature, objectionToCreatureEdit } from './edit-creature.ts';
import { addWall, objectionToNewWall, objectionToWallId, removeWall } from './edit-walls.ts';
import { objectionToAddress, removeCreature } from './remove-creature.ts';

/** Serial. Checks an edit whole before any of it is applied, so a rejected one changes nothing. */

interface EditKind<Kind extends Edit> {
  objection(world: World, edit: Kind): Rejection | null;
  apply(world: World, edit: Kind): Verdict;
}

const KINDS: { [Type in Edit['type']]: EditKind<Extract<Edit, { type: Type }>> } = {
  spawn: { objection: objectionToSpawn, apply: spawnGroup },
  edit: { objection: objectionToCreatureEdit, apply: editCreature },
  remove: { objection: objectionToAddress, apply: removeCreature },
  'add-wall': { objection: objectionToNewWall, apply: addWall },
  'remove-wall': { objection: objectionToWallId, apply: removeWall },
  settings: { objection: objectionToSettings, apply: changeSettings },
  encounter: { objection: objectionToEncounter, apply: callUpEncounter },
};

export function isEdit(input: Input): input is Edit {
  return Object.hasOwn(KINDS, input.type);
}

/** It only reads, so a host can ask before it spends a tick on the edit. */
export function objectionToEdit(world: World, edit: Edit): Rejection | null {
  return (KINDS[edit.type] as EditKind<Edit>).objection(world, edit);
}

export function admitEdit(world: World, edit: Edit): Verdict {
  return objectionToEdit(world, edit) ?? (KINDS[edit.type] as EditKind<Edit>).apply(world, edit);
}
