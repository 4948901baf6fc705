import { updateHoards } from '../band-life/hoards.ts';
import { recallHerds } from '../band-life/sent-herds.ts';
import { breakCamp } from '../bands/update.ts';
import { acceptedFor, type Rejection, reject, type SettingsEdit, type Verdict } from '../inputs/inputs.ts';
import { forgetBounds } from '../movement/coasting.ts';
import { updateFatigueFlags } from '../movement/fatigue.ts';
import { deriveFromSpecies, limitMatchedPace } from '../population/retune.ts';
import { wake } from '../state/due.ts';
import { changedSettingsOf, raiseRulesEdition } from '../state/editions.ts';
import type { SettingName } from '../state/settings.ts';
import { writeJson } from '../state/shared-json.ts';
import { Life } from '../state/tables/codes.ts';
import type { World } from '../state/world.ts';

/** Serial. Changes settings, and the rules for bands, in a running world. */

/** Trees and rocks are placed when the world is made. */
const FIXED_SETTINGS: SettingName[] = ['woodsTrees', 'jungleTrees', 'loneTrees', 'rocks'];

export function objectionToSettings(world: World, { settings }: SettingsEdit): Rejection | null {
  const wanted = { ...world.settings, ...settings };
  const fixed = FIXED_SETTINGS.find((name) => wanted[name] !== world.settings[name]);
  if (fixed) return reject('fixed-setting', `${fixed} shapes the land, and so can be set only in a scenario.`);
  if (wanted.grazeMin <= wanted.grazeMax) return null;
  return reject('bad-setting', 'grazeMin would be longer than grazeMax. Change both.');
}

export function changeSettings(world: World, edit: SettingsEdit): Verdict {
  const { life, fatigue } = world.creatures;
  world.shards?.loadAll('to change');
  const before = changedSettingsOf(world);
  writeJson(world.rulebook.names, world.settingsText, world.totals.settingsText, {
    settings: { ...before.settings, ...edit.settings },
    bandRules: { ...before.bandRules, ...edit.bandRules },
  });
  raiseRulesEdition(world);
  deriveFromSpecies(world);
  world.pastures.fertility.fill(0);
  updateHoards(world);
  if (edit.bandRules.encounters !== undefined) recallHerds(world);
  if (!world.bandRules.upkeep) world.bands.isHungry.fill(0);
  if (!world.bandRules.camps) for (let band = 0; band < world.totals.bands[0]; band++) breakCamp(world, band);
  for (let me = 0; me < world.totals.rows[0]; me++) {
    if (life[me] !== Life.Alive) continue;
    fatigue[me] = Math.min(fatigue[me], world.settings.maxFatigue);
    updateFatigueFlags(world, me);
    limitMatchedPace(world, me);
    forgetBounds(world, me);
    wake(world, me);
  }
  return acceptedFor();
}
