import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { conflictsWith } from '../../services/store/origin.ts';
import { withStore } from '../../services/store/sqlite/world-store.ts';
import { scratch, steppe } from '../support/built.ts';
import { serveBuilt } from '../support/crashes.ts';
import { copyOfFixture, FIXTURES } from '../support/stored-worlds.ts';

const CAMP = join(FIXTURES, 'camp.yaml');
const originIn = (folder) => withStore(folder, { readOnly: true }, (store) => store.origin());

describe('serve with the flags that made a world', () => {
  it("carries on with the release's, and refuses other flags by name", async () => {
    const folder = copyOfFixture('format-1-killed');
    const server = await serveBuilt(folder, '--scenario', CAMP, '--seed', 12, '--wildlife', 60, '--workers', 1);
    expect(await server.stop('SIGTERM')).toBe(0);
    expect(await steppe('serve', folder, '--scenario', 'ambush', '--seed', 13, '--squares', '2x1')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('--scenario was not "ambush"; --seed was 12, not 13; --squares was 1x1, not 2x1'),
    });
  });

  it('takes a file that was moved or commented, and not one that was edited', async () => {
    const file = scratch();
    const text = readFileSync(CAMP, 'utf8');
    await steppe('new', file('world'), '--scenario', file('camp.yaml', text), '--wildlife', 20, '--workers', 1);
    const origin = await originIn(file('world'));
    expect(await conflictsWith(origin, { scenario: file('moved.yaml', `# Ours\n${text}`), wildlife: 20 })).toEqual([]);
    const scenario = file('camp.yaml', text.replace('height: 12', 'height: 13'));
    expect(await conflictsWith(origin, { scenario, wildlife: 60 })).toEqual([
      '--scenario has been edited since',
      '--wildlife was 20, not 60',
    ]);
  });

  it('takes a shipped scenario that an upgrade has rewritten', async () => {
    const folder = scratch()('world');
    await steppe('new', folder, '--scenario', 'ambush', '--workers', 1);
    const origin = { ...(await originIn(folder)), digest: 'as an earlier version shipped it' };
    expect(await conflictsWith(origin, { scenario: 'ambush' })).toEqual([]);
    expect(await conflictsWith(origin, { scenario: 'friends' })).toHaveLength(1);
  });
});
