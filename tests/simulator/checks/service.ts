import { Fault } from './fault.ts';

const POPULATION_NOTICE = /^The (species .* (is low|has recovered) at tick|world has reached its capacity)/;

/** The server logs a rebuild for each worker that was killed, and otherwise only news of the population. */
export function checkLog({ complaints, workerFaults }) {
  const rebuilds = complaints.filter((line) => /^A worker failed.*exited with code/.test(line));
  const other = complaints.find((line) => !rebuilds.includes(line) && !POPULATION_NOTICE.test(line));
  if (other) throw new Fault('service', `the server logged: ${other}`);
  if (rebuilds.length !== workerFaults)
    throw new Fault('service', `${workerFaults} workers were killed, and the server rebuilt ${rebuilds.length} times`);
}

/** An admin's input enters first, and its answer is the verdict that the reference gave it. */
export function checkAnswer({ path, body }, answer, { tick, verdicts: [verdict] }) {
  const agrees =
    verdict?.status === 'accepted'
      ? answer.tick === tick &&
        String(answer.creatures ?? answer.id ?? []) === String(verdict.wall ?? verdict.creatures)
      : verdict !== undefined && answer.code === verdict.code;
  if (agrees) return;
  const [asked, got, should] = [body, answer, verdict].map((value) => JSON.stringify(value));
  throw new Fault('service', `${path} ${asked} was answered ${got}, and the verdict is ${should}`);
}

export function checkVerified({ ok, faults, hash }, lastHash) {
  if (!ok) throw new Fault('history', `verify fails: ${faults.join(' ')}`);
  if (hash !== lastHash) throw new Fault('history', `verify ends at the hash ${hash}, not ${lastHash}`);
}

/** Whatever crashes, rebuilds and pruning it has been through, it is that of a world that ran straight on. */
export function checkChronicle(served, reference) {
  const [got, should] = [served, reference].map((chronicle) => new TextDecoder().decode(chronicle.save()));
  if (got !== should) throw new Fault('history', `the chronicle is ${got}, and should be ${should}`);
}
