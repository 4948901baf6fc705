import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { publishDraft } from '../../services/store/drafts.ts';
import { scratch } from '../support/built.ts';

/** Node itself loads the build, so `vi.mock` would not reach it. */
function refuseLinks() {
  const link = vi.spyOn(fs, 'linkSync').mockImplementation(() => {
    throw new Error('EPERM: operation not permitted, link');
  });
  syncBuiltinESMExports();
  onTestFinished(() => {
    link.mockRestore();
    syncBuiltinESMExports();
  });
}

describe.each(['has', 'lacks'])('on a disk that %s hard links, a draft', (links) => {
  it('takes a free name, and never one that is taken', () => {
    if (links === 'lacks') refuseLinks();
    const file = scratch();
    publishDraft(file('first.draft', 'first'), file('copy'));
    // A link leaves the draft, and a rename does not.
    expect(fs.existsSync(file('first.draft'))).toBe(links === 'has');
    expect(() => publishDraft(file('second.draft', 'second'), file('copy'))).toThrow('already exists');
    expect(fs.readFileSync(file('copy'), 'utf8')).toBe('first');
  });
});
