import { hunt } from '../decisions/actions/attack.ts';
import { rest } from '../decisions/actions/intend.ts';
import { roam } from '../decisions/actions/roam.ts';
import { CARCASS, GRAZE } from '../decisions/common-lines.ts';
import { isHunting, isTired, seesPrey } from '../decisions/conditions/hunger.ts';
import { defineBrain } from '../decisions/define-brain.ts';

/** Hunts when hungry, and otherwise idles with the pack. */
export const predator = defineBrain({
  name: 'predator',
  figure: 'wolf',
  traits: { eats: 'meat' },
  lines: [
    {
      rule: 'hungry',
      says: 'Hungry',
      when: isHunting,
      lines: [
        CARCASS,
        { rule: 'prey', says: 'Sees prey', when: seesPrey, do: hunt },
        { rule: 'tired', says: 'Tired', when: isTired, do: rest },
        { rule: 'hunting', says: 'Searches for prey', do: roam },
      ],
    },
    GRAZE,
  ],
});
