import { linkSync, readFileSync } from 'node:fs';
import { describe, expect, it, vi } from 'vitest';
import { publishDraft } from '../../services/store/drafts.ts';
import { scratch } from '../support/built.ts';

vi.mock('node:fs', async (original) => {
  const fs = await original<typeof import('node:fs')>();
  return { ...fs, linkSync: vi.fn(fs.linkSync) };
});

describe.each(['has', 'lacks'])('on a disk that %s hard links, a draft', (links) => {
  function publish(draft: string, file: string) {
    if (links === 'lacks')
      vi.mocked(linkSync).mockImplementationOnce(() => {
        throw new Error('EPERM: operation not permitted, link');
      });
    publishDraft(draft, file);
  }

  it('takes a free name, and never one that is taken', () => {
    const file = scratch();
    publish(file('first.draft', 'first'), file('copy'));
    expect(() => publish(file('second.draft', 'second'), file('copy'))).toThrow('already exists');
    expect(readFileSync(file('copy'), 'utf8')).toBe('first');
  });
});
