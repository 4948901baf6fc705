import { stringify } from 'yaml';

/** With each rule on a line of its own, as a person would write it. */
export function textOfBrain({ like, rules }: { like?: string; rules: object[] }): string {
  const options = { collectionStyle: 'flow', flowCollectionPadding: false, lineWidth: 0 } as const;
  return `like: ${like}\nrules:\n${rules.map((rule) => `  - ${stringify(rule, options)}`).join('')}`;
}
