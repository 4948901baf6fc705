/** Counts of what happened, by heading, to show what the seeds reach. */
export class Tally {
  private readonly headings = new Map<string, Map<string, number>>();

  add(heading: string, what: string, times = 1): void {
    const counts = this.headings.get(heading) ?? new Map();
    this.headings.set(heading, counts.set(what, (counts.get(what) ?? 0) + times));
  }

  count(heading: string, what: string): number {
    return this.headings.get(heading)?.get(what) ?? 0;
  }

  toString(): string {
    const lines = [...this.headings].map(([heading, counts]) => {
      const entries = [...counts].sort((a, b) => b[1] - a[1]).map(([what, count]) => `${what} ${count}`);
      return `${heading}: ${entries.join(', ')}`;
    });
    return lines.sort().join('\n');
  }
}
