import { expect, it } from 'vitest';
import { blueprintOf, loadBlueprint } from '../../services/scenario/load.ts';
import { scratch } from '../support/built.ts';

const load = (text) => loadBlueprint(scratch()('bad.yaml', `terrain: flat\n${text}`));
const brainOf = (lines, like = 'predator') =>
  `brains:\n  odd:\n    like: ${like}\n    rules:\n${lines.map((line) => `      - ${line}\n`).join('')}`;

it.each([
  [
    '{when: [hungy], do: roam}',
    /:6:17: brains.odd.rules\[0\].when\[0\]: there is no condition "hungy". Did you mean "hungry"/,
  ],
  ['{when: [{seas: human}], do: flee}', /when\[0\].seas: unknown key. Did you mean "sees"/],
  ['{when: [sees], do: flee}', /"sees" needs a value. Write it as in {sees: human/],
  ['{when: hungry, do: roam}', /when: expected a list of up to 8 conditions, such as \[hungry\]/],
  ['{when: [hungry], do: flea}', /:6:26: brains.odd.rules\[0\].do: "flea" is not known. Did you mean "flee"/],
  [
    '{when: [{sees: direwolf}], do: flee}',
    /when\[0\].sees: there is no species or role "direwolf". Did you mean "dire-wolf"/,
  ],
  ['{when: [{not: {in: wood}}], do: rest}', /when\[0\].not.in: there is no cover.* "wood". Did you mean "woods"/],
  ['{when: [{season: fall}], do: rest}', /season: "fall" is not known/],
  ['{when: [{sees: human, within: 900}], do: flee}', /within: 900 ft is out of range. Give from 1 ft to 300 ft/],
  ['{when: [{within: 9}], do: flee}', /within: this goes with "sees"/],
  ['{when: [{sees: human, in: woods}], do: flee}', /"sees" and "in" are separate conditions/],
  ['{when: [{sees: human}, {not: {sees: bison}}], do: flee}', /at most one "sees"/],
  ['{when: [hungry], do: patrol}', /patrol needs "points"/],
  ['{when: [hungry], do: goto, points: [[1, 1], [-5, 1]]}', /points\[1\]: \[-5, 1\] is outside the world/],
  ['{when: [hungry], do: rest, at: 5}', /at: rest takes no "at". Remove it/],
  ['{when: [hungry], do: follow, at: [1, 1]}', /follow takes a distance/],
  ['{rule: half-dead, when: [hungry], do: rest}', /"half-dead" is the name of a built-in rule/],
  [
    '{when: [hungry, {not: hungry}], do: rest}',
    /rules\[0\]: this line can never be reached, since its conditions cannot all hold/,
  ],
  ['{when: [{season: winter}, {season: spring}], do: rest}', /cannot all hold/],
  [
    '{do: rest}',
    /:7:9: brains.odd.rules\[1\]: this line can never be reached, since "rest" comes first and always holds. Move it/,
  ],
])('names the place and the fix for %s', async (line, message) => {
  await expect(load(brainOf([line, '{do: graze}']))).rejects.toThrow(message);
});

it.each([
  ['hungry', 'hungry, tired'],
  ['{sees: human}', '{sees: human, within: 50}'],
  ['{health-under: 0.5}', '{health-under: 0.2}'],
  ['{not: {season: winter}}', '{season: spring}'],
  ['has-target', 'too-close'],
])('refuses a line after [%s] that needs [%s], and takes them the other way round', async (wide, narrow) => {
  const lines = [wide, narrow].map((when) => `{when: [${when}], do: rest}`);
  await expect(load(brainOf([...lines, '{do: graze}']))).rejects.toThrow(/rules\[1\].*holds whenever this one does/);
  await expect(load(brainOf([...lines.toReversed(), '{do: graze}']))).resolves.toBeDefined();
});

it.each([
  [brainOf(['{when: [hungry], do: roam}']), /rules\[0\]: the list has no last resort.*such as {do: graze}/],
  [brainOf(['{do: attack}']), /no last resort, since "attack" does not always hold/],
  [brainOf(['{do: eat}', '{do: graze}'], 'stands-its-ground'), /Give the brain "like: predator"/],
  [brainOf(['{rule: a, when: [tired], do: rest}', '{rule: a, do: graze}']), /an earlier line is called "a"/],
  [brainOf(['{do: graze}'], 'by-role'), /like: "by-role" is not known/],
  [brainOf(Array(25).fill('{do: graze}')), /a list of 1 to 24 lines/],
  ['brains: {predator: {rules: [{do: graze}]}}', /"predator" is a shipped brain/],
  [
    `${brainOf(['{do: graze}'])}species: {bison: {brain: od}}`,
    /species.bison.brain: "od" is not known. Did you mean "odd"/,
  ],
])('refuses a whole brain that is wrong: %#', async (text, message) => {
  await expect(load(text)).rejects.toThrow(message);
});

it('holds 32 brains, and 160 names of rules', async () => {
  const world = (count, lines) => {
    const rulesOf = (brain) => [
      ...Array.from({ length: lines }, (_, line) => ({
        rule: `rule-${brain}-${line}`,
        when: [{ 'health-under': (line + 1) / 10 }],
        do: 'rest',
      })),
      { do: 'graze' },
    ];
    const brains = Array.from({ length: count }, (_, brain) => [`brain-${brain}`, { rules: rulesOf(brain) }]);
    return blueprintOf({ terrain: 'flat', brains: Object.fromEntries(brains) });
  };
  await expect(world(32, 5)).resolves.toBeDefined();
  await expect(world(33, 1)).rejects.toThrow('33 brains, and a world holds 32');
  await expect(world(23, 7)).rejects.toThrow('161 names of rules, and a world holds 160');
});
