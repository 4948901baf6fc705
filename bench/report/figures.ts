import type { Scaling } from '../parts/scaling.ts';

export const whole = (count: number): string => Math.round(count).toLocaleString('en-US');
export const times = (ratio: number): string => `${ratio.toFixed(2)}x`;
export const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;
export const megabytes = (bytes: number): string => `${whole(bytes / 1e6)} MB`;

export const runOnMost = ({ runs }: Scaling) => runs[runs.length - 1];

/** The first row is the heading. */
export function markdownTable(rows: (string | number)[][]): string {
  const widths = rows[0].map((_, column) => Math.max(3, ...rows.map((row) => String(row[column]).length)));
  const line = (cells: (string | number)[]) =>
    `| ${cells.map((cell, column) => String(cell).padEnd(widths[column])).join(' | ')} |`;
  return [line(rows[0]), line(widths.map((width) => '-'.repeat(width))), ...rows.slice(1).map(line)].join('\n');
}
