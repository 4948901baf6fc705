// Fails unless the last test run passed browser tests and skipped none.
import { readFileSync } from 'node:fs';

const { testResults } = JSON.parse(readFileSync('test-results/report.json', 'utf8'));
const tests = testResults
  .filter(({ name }) => /tests[\\/]browser[\\/]/.test(name))
  .flatMap((file) => file.assertionResults);
const passed = tests.filter(({ status }) => status === 'passed').length;
console.log(`${passed} of ${tests.length} browser tests passed.`);
process.exitCode = passed > 0 && passed === tests.length ? 0 : 1;
