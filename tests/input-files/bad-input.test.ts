import { describe, expect, it } from 'vitest';
import { InputError } from '../../services/input-error.ts';
import { loadBlueprint } from '../../services/scenario/load.ts';
import { shippedFiles } from '../../services/scenario/shipped.ts';
import { scratch } from '../support/built.ts';

async function refusalOf(text, write = scratch()) {
  const error = await loadBlueprint(write('world.yaml', text)).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  return error.message.replaceAll(write(''), '');
}

const listed = (fields) => `creatures:\n  - {${fields}}`;

describe('a wrong scenario', () => {
  it.each([
    ['seed: 1\nwildlif: 5', 'world.yaml:2:1: wildlif: unknown key. Did you mean "wildlife"?'],
    ['seed: [1', 'is not valid YAML or JSON'],
    ['seed: 1\nseed: 2', 'world.yaml:2:1: is not valid YAML'],
    ['- 1', 'expected a scenario'],
    ['version: 2', 'the only version'],
    ['wildlife: -4', 'wildlife: expected a whole number from 0 to 8000000, but found -4'],
    ['wildlife: "40"', 'but found "40". Remove the quotes.'],
    ['squares: [2]', 'squares: expected map squares east by south'],
    ['settings: {sightRang: 5}', 'Did you mean "sightRange"?'],
    ['settings: {sightRange: 9000m}', 'settings.sightRange: 29527.559 ft is out of range'],
    ['settings: {hurtMemory: -0.001}', 'Give from 0 s to'],
    [
      `wildlife: 9\nspecies: {${[...shippedFiles('species').keys()].map((name) => `${name}: {share: 0}`)}}`,
      'wildlife: no species has a share of it',
    ],
    [listed('species: dire-wolf, at: [5, 5], role: pet, owner: 2'), 'no creature has the id 2'],
    ['mix: {bisn: 1}', 'mix.bisn: there is no species "bisn". Did you mean "bison"?'],
    ['mix: {bison: 0}', 'no species has a share'],
    [listed('species: bison'), 'creatures[0]: "at" is missing. Give a point, [x, z].'],
    [listed('species: bison, at: [5, .nan]'), 'creatures[0].at[1]: expected a length'],
    [listed('species: bison, at: [5, 3 yards]'), 'expected a length such as 100, 100ft or 30m, but found "3 yards"'],
    [listed('species: bison, at: [5, 30000]'), 'world.yaml:2:22: creatures[0].at: [5, 30000] is outside the world'],
    [listed('species: bison, at: [5, 5], role: gaurd'), 'Did you mean "guard"?'],
    [listed('species: human, at: [5, 5], role: member'), 'a member needs a band'],
    [listed('species: human, at: [5, 5], role: member, band: red, count: 11'), 'the most is 10'],
    [`${listed('name: a, species: bison, at: [5, 5]')}\n  - {name: a, species: bison, at: [9, 9]}`, '"a" is taken'],
    [listed('species: dire-wolf, at: [5, 5], role: pet'), 'creatures[0]: a pet needs an owner'],
    [
      listed('species: dire-wolf, at: [5, 5], role: pet, owner: nobody'),
      'creatures[0].owner: no creature is named "nobody"',
    ],
    [
      `${listed('name: a, species: human, at: [5, 5], role: thief')}\n  - {species: bison, role: pet, owner: a, at: [9, 9]}`,
      'is not a living band member',
    ],
    [listed('species: crane, at: [5, 5], role: thief'), '"crane" is a flier, and cannot be thief'],
    [listed('species: human, at: [5, 5], role: pet'), 'is a person, and cannot be pet'],
    [listed('species: bison, at: [5, 5], altitude: 50'), 'does not fly'],
    [listed('species: bison, at: [5, 5], sneak: true'), 'the role wild has no "sneak"'],
    ['walls: [{map: no.map}]', 'walls[0].map: /no.map: cannot be read'],
    ['```yaml\nseed: 1\n```', 'Remove the lines of backticks'],
    ['orders: [{band: red, do: goto, at: [1, 1]}]', 'orders[0].band: there is no band "red"'],
    ['cover: [{kind: woods, rect: [9, 9, 5, 20]}]', 'is empty'],
    ['species: {elk: {walk: 5}}', 'species.elk: a new species needs brain, turnRate'],
    ['species: {elk: {extends: bisom}}', 'Did you mean "bison"?'],
    ['species: {a: {extends: b}, b: {extends: a}}', 'goes in a circle'],
    ['species: {smilodon: {diet: [bison, elk]}}', 'species.smilodon.diet[1]: there is no species "elk"'],
    ['species: {bison: {walk: -1}}', 'species.bison.walk: -1 ft is out of range'],
  ])('%j is refused with its place and the fix', async (text, message) => {
    expect(await refusalOf(text)).toContain(message);
  });

  it('names the species file, when the fault is there', async () => {
    const write = scratch();
    write('elk.yaml', 'extends: bison\nhitpoints: 200');
    expect(await refusalOf('species: {elk: elk.yaml}', write)).toBe(
      '/elk.yaml:2:1: hitpoints: unknown key. Did you mean "hitPoints"?',
    );
  });
});

describe('a right scenario', () => {
  const text = 'seed: 3\ncreatures:\n  - {name: żubr, species: bison, at: [304.8m, 500ft]}\n';

  it.each([
    ['a byte order mark', `\ufeff${text}`],
    ['CRLF', text.replaceAll('\n', '\r\n')],
    ['UTF-16', Buffer.from(`\ufeff${text}`, 'utf16le')],
    ['JSON', JSON.stringify({ seed: 3, creatures: [{ name: 'żubr', species: 'bison', at: [1000, 500] }] }, null, '\t')],
  ])('reads the same with %s', async (_, variant) => {
    const write = scratch();
    expect(await loadBlueprint(write('variant', variant))).toEqual(await loadBlueprint(write('clean', text)));
  });

  it('may be empty', async () => {
    expect((await loadBlueprint(scratch()('empty.yaml', ''))).plan).toMatchObject({
      seed: 1,
      terrain: { width: 26_400 * 256 },
    });
  });

  it('may give an owner with no name by its id', async () => {
    const creatures = [
      { species: 'human', band: 'red', count: 2, at: [5, 5] },
      { species: 'human', band: 'blue', count: 2, at: [50, 5] },
      { species: 'dire-wolf', role: 'pet', owner: 4, at: [60, 5] },
    ];
    const { population } = await loadBlueprint(scratch()('s.json', JSON.stringify({ creatures })));
    expect(population.groups[2]).toMatchObject({ owner: 4, band: 1 });
  });

  it('takes a new species from another, with changes', async () => {
    const { plan } = await loadBlueprint(
      scratch()('s.yaml', 'species: {lion: {extends: smilodon, hitPoints: 260, diet: [bison]}}'),
    );
    const named = (name) => plan.species.find((species) => species.name === name);
    expect(named('lion').figures).toMatchObject({ hitPoints: 26_000, walk: named('smilodon').figures.walk });
    expect(named('lion').diet).toEqual([plan.species.indexOf(named('bison'))]);
  });

  it.each([...shippedFiles('scenarios').keys()])('is shipped as %s', async (name) => {
    expect((await loadBlueprint(name)).population.groups.length).toBeGreaterThan(0);
  });
});
