import { expect, it } from 'vitest';
import { loadBlueprint } from '../../services/scenario/load.ts';
import { Role, SETTINGS, SHIPPED_ENCOUNTERS, toStoredJson } from '../../workers/sim/index.ts';
import { MAX_SETTINGS_TEXT } from '../../workers/sim/rules/state/tables/side-tables.ts';
import { scratch } from '../support/built.ts';

const rulesOf = async (text) => (await loadBlueprint(scratch()('world.yaml', `terrain: flat\n${text}`))).plan.bandRules;
const tableOf = (count, nameOf, species) =>
  JSON.stringify(
    Object.fromEntries(Array.from({ length: count }, (_, place) => [nameOf(place), { species, weight: 1000 }])),
  );

it.each([
  ['true', true],
  ['{}', true],
  ['false', false],
])('%s switches each of the four', async (value, isOn) => {
  const rules = await rulesOf(`encounters: ${value}\nhoards: ${value}\nbands: {upkeep: ${value}, growth: ${value}}`);
  expect(rules).toMatchObject({ encounters: isOn && SHIPPED_ENCOUNTERS, hoards: isOn, upkeep: isOn, growth: isOn });
});

it('has them all off unless the scenario has them', async () => {
  expect(Object.keys(await rulesOf(''))).toEqual(['pvp', 'camps', 'respawn']);
});

it('takes what is not given from the shipped encounter of that name, and can leave one out', async () => {
  const { encounters } = await rulesOf(
    'encounters: {raiders: {count: 6}, cats: {species: smilodon, weight: {woods: 3}}}',
  );
  expect(encounters).toMatchObject([
    { name: 'raiders', species: 'human', role: Role.Hostile, least: 6, most: 6, weights: { open: 1, woods: 2 } },
    { name: 'cats', role: Role.Wild, least: 1, most: 1, weights: { open: 0, woods: 3 }, arrives: true },
  ]);
  const names = (await rulesOf('encounters: {raiders: false}')).encounters.map(({ name }) => name);
  expect(names).toEqual(['thief', 'travellers', 'pack', 'pterosaur']);
});

it('has room in a running world for the longest table, beside every setting', async () => {
  const nameOf = (place) => `${place}`.padEnd(64, '"');
  const species = `species: {${JSON.stringify(nameOf('s'))}: {extends: bison}}`;
  const bandRules = await rulesOf(`${species}\nencounters: ${tableOf(32, nameOf, nameOf('s'))}`);
  const settings = Object.fromEntries(Object.keys(SETTINGS).map((name) => [name, 2 ** 30]));
  expect(toStoredJson({ settings, bandRules }).length).toBeLessThan(MAX_SETTINGS_TEXT);
});

it.each([
  ['encounters:', 'encounters: expected true, false, or encounters by name'],
  ['encounters: [thief]', 'such as {thief: true'],
  [
    'encounters: {theif: true}',
    'encounters.theif: give a "species", or name a shipped encounter. Did you mean "thief"?',
  ],
  ['encounters: {raider: false}', 'no such shipped encounter to leave out. Did you mean "raiders"?'],
  ['encounters: {cats: {species: smilodn}}', 'encounters.cats.species: there is no species "smilodn"'],
  ['encounters: {pack: {role: thief}}', '"dire-wolf" cannot be thief. Use wild.'],
  ['encounters: {thief: {role: guard}}', '"guard" is not known'],
  ['encounters: {pack: {count: [5, 2]}}', 'give the smaller number first: [2, 5]'],
  ['encounters: {pack: {count: 0}}', 'count: expected a whole number from 1 to 100'],
  ['encounters: {pack: {weight: -1}}', 'weight: expected a whole number from 0 to 1000'],
  ['encounters: {pack: {weight: {wood: 1}}}', 'Did you mean "woods"?'],
  ['encounters: {pack: {arrive: false}}', 'Did you mean "arrives"?'],
  [`encounters: ${tableOf(33, (place) => `e${place}`, 'bison')}`, 'there are 33 encounters, and the most is 32'],
  ['hoards: 5', 'hoards: expected true or false, but found 5'],
  ['hoards: {meat: 5}', 'hoards: expected true or false'],
  ['bands: {upkeep: "true"}', 'Remove the quotes.'],
  ['bands: {grow: true}', 'Did you mean "growth"?'],
])('refuses %s', (text, words) => expect(rulesOf(text)).rejects.toThrow(words));
