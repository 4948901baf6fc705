// Fails unless the last test run passed tests in each of the named folders of tests/, and skipped none there.
import { readFileSync } from 'node:fs';

const { testResults } = JSON.parse(readFileSync('test-results/report.json', 'utf8'));
for (const folder of process.argv.slice(2)) {
  const tests = testResults
    .filter(({ name }) => name.replaceAll('\\', '/').includes(`/tests/${folder}/`))
    .flatMap((file) => file.assertionResults);
  const passed = tests.filter(({ status }) => status === 'passed').length;
  console.log(`${passed} of ${tests.length} ${folder} tests passed.`);
  if (passed === 0 || passed < tests.length) process.exitCode = 1;
}
