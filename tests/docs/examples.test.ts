import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { SCENARIO, SPECIES } from '../../services/scenario/schema.ts';
import { shippedFiles } from '../../services/scenario/shipped.ts';
import { scratch, steppe } from '../support/built.ts';

const page = (name: string) => readFileSync(new URL(`../../docs/${name}.md`, import.meta.url), 'utf8');

/** The first block in that language under the heading. */
function example(name: string, heading: string, language: string): string {
  const [, section] = page(name).split(`# ${heading}\n`);
  return section.split(`\`\`\`${language}\n`)[1].split('```')[0];
}

test('the example of adding a species ends as the page says', async () => {
  const file = scratch();
  file('lion.yaml', example('creatures', 'Adding a species', 'yaml'));
  const [, ...words] = example('creatures', 'Adding a species', 'sh').trim().split(' ');
  const { status, stdout } = await steppe(...words.map((word) => (word.includes('.') ? file(word) : word)), '--json');
  expect(status).toBe(0);
  expect(JSON.parse(stdout).census).toEqual({ 'cave-lion': 1 });
  const last = readFileSync(file('events.jsonl'), 'utf8').trim().split('\n').at(-1);
  expect(JSON.parse(last ?? '')).toMatchObject({ kind: 'death', species: 'hippidion', cause: 'predation', by: 1 });
});

test('the example scenario runs without a complaint', async () => {
  const scenario = scratch()('example.yaml', example('scenarios', 'Scenarios', 'yaml'));
  const { status, stdout, stderr } = await steppe('run', scenario, '--ticks', 30, '--workers', 1, '--json');
  expect([status, stderr]).toEqual([0, '']);
  expect(JSON.parse(stdout).census).toEqual({ human: 1, 'dire-wolf': 1, bison: 30 });
});

test('the scenario page names every key, species field and shipped scenario', () => {
  const { creatures, orders } = SCENARIO.properties;
  const names = [SCENARIO, SPECIES, creatures.items, orders.items].flatMap(({ properties }) => Object.keys(properties));
  const text = page('scenarios');
  expect([...names, ...shippedFiles('scenarios').keys()].filter((name) => !text.includes(`\`${name}\``))).toEqual([]);
});
