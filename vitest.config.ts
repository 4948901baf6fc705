import { existsSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { defineConfig, type Plugin } from 'vitest/config';
import { BaseSequencer, type TestSpecification } from 'vitest/node';

const ROOT = import.meta.dirname;

/**
 * Tests import the source, and get what was built from it. That is what users run, and Node runs it several times
 * faster than Vitest's own loader, which makes a property lookup of every imported name.
 */
const useBuild: Plugin = {
  name: 'use-build',
  enforce: 'pre',
  resolveId(source, importer) {
    if (!importer || !source.startsWith('.')) return null;
    const path = relative(ROOT, resolve(dirname(importer), source));
    if (!/^(proto|workers|services|bench)\b.*\.ts$/.test(path)) return null;
    // What was built from a file stays in dist/ after the file has gone.
    if (!existsSync(join(ROOT, path))) this.error(`${path} does not exist.`);
    return join(ROOT, 'dist', path.replace(/\.ts$/, '.js'));
  },
};

const LONG = /mishaps|ambush-bot|browser\/|every-brain|one-history|bench-suite|store\/|simulator|ecology|install/;

/** A fresh clone has no timings to go by, and a long file that began last would run on alone. */
class LongestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]) {
    return files.toSorted((a, b) => Number(LONG.test(b.moduleId)) - Number(LONG.test(a.moduleId)));
  }
}

export default defineConfig({
  plugins: [useBuild],
  test: {
    include: ['tests/**/*.test.ts'],
    globalSetup: 'scripts/fresh-build.mjs',
    server: { deps: { external: [/\/dist\/(proto|workers|services|bench)\//] } },
    // Files that follow one another in a process share its loaded, warmed-up modules.
    isolate: false,
    unstubEnvs: true,
    unstubGlobals: true,
    testTimeout: 300_000,
    hookTimeout: 120_000,
    maxWorkers: 2,
    sequence: { sequencer: LongestFirst },
    reporters: ['default', ['json', { outputFile: 'test-results/report.json' }]],
  },
});
