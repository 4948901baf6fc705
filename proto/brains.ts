/** The answer of `GET /api/brains`. */

export interface BrainSummary {
  name: string;
  shipped: boolean;
  /** In order of priority, after the reflexes. */
  lines: { rule: string; says: string }[];
  like?: string;
  /** The brain as data, and as YAML. Absent for the brains of roles, and for a player. */
  rules?: object[];
  text?: string;
}

export interface BrainList {
  brains: BrainSummary[];
  conditions: { name: string; example: string; about: string }[];
  actions: { name: string; about: string; takes: string[] }[];
}
