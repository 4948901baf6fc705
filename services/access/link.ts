import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

interface Output {
  isTTY?: boolean;
  write(text: string): unknown;
}

export function linkTo(url: string, token: string): string {
  return `${url}/#token=${encodeURIComponent(token)}`;
}

/**
 * Gives the viewer's link to whoever started the server. It holds the token, so it goes to a terminal or a private
 * file, never to a log. Returns a function that removes the file, if one was made.
 */
export function handOverLink(url: string, token: string, output: Output, onFile: (path: string) => void): () => void {
  const link = linkTo(url, token);
  if (output.isTTY) {
    output.write(`Open ${link}\n`);
    return () => undefined;
  }
  const folder = mkdtempSync(join(tmpdir(), 'steppe-'));
  const file = join(folder, 'link.txt');
  writeFileSync(file, `${link}\n`, { mode: 0o600, flag: 'wx' });
  onFile(file);
  return () => rmSync(folder, { recursive: true, force: true });
}
