/** A thread that ends the process, saying where it stood, if the main one stops reporting. An endless loop can't be caught from inside. */
import { writeSync } from 'node:fs';
import { Session } from 'node:inspector';
import { parentPort, workerData } from 'node:worker_threads';

const LOOK_MS = 3000;
let timer;

function end(report, place) {
  writeSync(1, `${report}\n  The main thread was ${place}.\n`);
  process.kill(process.pid, 'SIGKILL');
}

function look(report) {
  const session = new Session();
  session.connectToMainThread();
  session.on('Debugger.paused', ({ params }) =>
    end(report, `in ${params.callFrames.map(({ functionName }) => functionName || '?').join(' < ')}`),
  );
  session.post('Debugger.enable');
  session.post('Debugger.pause');
  setTimeout(end, LOOK_MS, report, 'waiting');
}

parentPort.on('message', (report) => {
  clearTimeout(timer);
  timer = setTimeout(look, workerData.patienceMs, report);
});
