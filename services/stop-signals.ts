export const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Under npm, one Ctrl-C arrives twice: from the terminal, and passed on by npm. */
const REPEAT_MS = 2000;

/** Calls `stop` on the first signal. A SIGINT or SIGTERM that comes well after that ends the process at once. */
export function onStopSignal(stop: (signal: NodeJS.Signals) => void): void {
  let isStopping = false;
  const handle = (signal: NodeJS.Signals) => {
    if (isStopping) return;
    isStopping = true;
    setTimeout(() => process.off('SIGINT', handle).off('SIGTERM', handle), REPEAT_MS).unref();
    stop(signal);
  };
  for (const signal of STOP_SIGNALS) process.on(signal, handle);
}
