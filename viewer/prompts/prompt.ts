export interface Answer {
  label: string;
  /** Only a question's answers have keys. */
  key?: string;
  isPrimary?: boolean;
  choose(): unknown;
}

/** Something put to the user, with the answers that it takes. One component draws them all. */
export interface Prompt {
  /** Names its panel, and stays the same while its words change. */
  name: string;
  title: string;
  text: string;
  answers: Answer[];
}
