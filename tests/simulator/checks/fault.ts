/** An invariant that does not hold. */
export class Fault extends Error {
  readonly check: string;

  constructor(check: string, finding: string) {
    super(`${check}: ${finding}`);
    this.check = check;
  }
}
