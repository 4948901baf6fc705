import { loadBrains } from '../data-brains/build.ts';
import type { BandRules } from './band-rules.ts';
import type { BrainPlan } from './brain-plans.ts';

import { openSettings, type Settings } from './settings.ts';
import { readJson } from './shared-json.ts';
import type { World } from './world.ts';
/**
 * Each thread has its own copy of the settings and the names, as plain objects. An edit writes them to shared memory
 * and raises an edition there, by which the other threads know to read them again.
 */

/** All that has been changed since the world was made, in the simulation's units. */
export interface SettingChanges {
  settings: Partial<Settings>;
  bandRules: Partial<BandRules>;
}

export function changedSettingsOf({ rulebook, settingsText, totals }: World): SettingChanges {
  return readJson(rulebook.names, settingsText, totals.settingsText) ?? { settings: {}, bandRules: {} };
}

/** The names given in the running world, as [name, id]. Each takes the place of an earlier one for that name or that id. */
export function givenNamesOf({ rulebook, namesText, totals }: World): [string, number][] {
  return readJson(rulebook.names, namesText, totals.namesText) ?? [];
}

function readRules(world: World): void {
  const { settings, bandRules } = changedSettingsOf(world);
  Object.assign(world.settings, openSettings({ ...world.plan.settings, ...settings }));
  Object.assign(world.bandRules, world.plan.bandRules, bandRules);
  loadBrains(world, readJson<BrainPlan[]>(world.rulebook.names, world.brainText, world.totals.brainText));
  world.editions.rules = world.totals.rulesEdition[0];
}

function readNames(world: World): void {
  const { idByName, nameById } = world;
  idByName.clear();
  nameById.clear();
  for (const [name, id] of [...world.plan.names, ...givenNamesOf(world)]) {
    const [oldName, oldBearer] = [nameById.get(id), idByName.get(name)];
    if (oldName !== undefined) idByName.delete(oldName);
    if (oldBearer !== undefined) nameById.delete(oldBearer);
    idByName.set(name, id);
    nameById.set(id, name);
  }
  world.editions.names = world.totals.namesEdition[0];
}

/** Brings this thread's copies up to date. No other thread may be admitting inputs meanwhile. */
export function followEdits(world: World): void {
  if (world.editions.rules !== world.totals.rulesEdition[0]) readRules(world);
  if (world.editions.names !== world.totals.namesEdition[0]) readNames(world);
}

/** Serial. After a change to what `readRules` reads: every worker reads it, and compiles again, before its next job. */
export function raiseRulesEdition(world: World): void {
  world.totals.rulesEdition[0]++;
  followEdits(world);
}
