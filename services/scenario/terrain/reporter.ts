/** Where an import says what it is doing, and what it had to assume. */
export interface Reporter {
  note(text: string): void;
  /** `done` of `total` cells have been through this stage. */
  progress(stage: string, done: number, total: number): void;
}

/** Smaller files are read too quickly to need progress. */
const LARGE = 4_000_000;

/** On a terminal, one line that rewrites itself. Elsewhere, a line for each quarter of a stage. */
export function reportOnStderr(path: string): Reporter {
  const { stderr } = process;
  const step = stderr.isTTY ? 1 : 25;
  let shown = '';
  return {
    note: (text) => stderr.write(`${path}: ${text}\n`),
    progress(stage, done, total) {
      if (total < LARGE) return;
      const line = `${stage} ${Math.floor((100 * done) / total / step) * step}%`;
      if (line === shown) return;
      shown = line;
      // The cursor goes back to the margin, so that an error takes the line's place.
      if (stderr.isTTY) stderr.write(done < total ? `\x1b[K${line}\r` : '\x1b[K');
      else stderr.write(`${path}: ${line}\n`);
    },
  };
}
