import { isLoopback } from '../../http/guards.ts';
import { InputError } from '../../input-error.ts';

export interface Target {
  /** With no slash at the end. */
  address: string;
  socketAddress: string;
  token: string | undefined;
}

const ANSWER_WITHIN_MS = 30_000;

/** From a server's address, or a link with its token. Load is only ever aimed at this machine. */
export function targetOf(link: string, token?: string): Target {
  const url = URL.canParse(link) ? new URL(link) : null;
  if (!url || !/^(http|ws)s?:$/.test(url.protocol) || url.username || url.password)
    throw new InputError('Give the address that the server printed, such as http://127.0.0.1:8080.');
  if (!isLoopback(url.hostname))
    throw new InputError(`${url.hostname} is not loopback. Run this on the server's machine, and give 127.0.0.1.`);
  const address = (url.origin + url.pathname).replace(/^ws/, 'http').replace(/(\/ws)?\/*$/, '');
  return {
    address,
    socketAddress: `${address.replace(/^http/, 'ws')}/ws`,
    token: new URLSearchParams(url.hash.slice(1)).get('token') ?? token,
  };
}

export async function ask<Answer>(target: Target, path: string, method = 'GET', body?: object): Promise<Answer> {
  const { address, token } = target;
  if (token && !/^[!-~]+$/.test(token)) throw new InputError('A token is ASCII, with no spaces.');
  const response = await fetch(address + path, {
    method,
    headers: {
      ...(token && { authorization: `Bearer ${token}` }),
      ...(body && { 'content-type': 'application/json' }),
    },
    body: body && JSON.stringify(body),
    // A redirect could lead off this machine.
    redirect: 'error',
    signal: AbortSignal.timeout(ANSWER_WITHIN_MS),
  }).catch((error: Error) => {
    const cause = error.cause as NodeJS.ErrnoException | undefined;
    throw new InputError(
      `${address} does not answer (${cause?.code ?? cause?.message ?? error.message}). Is it serving?`,
    );
  });
  const answer = (await response.json().catch(() => null)) as { code?: string; message?: string } | null;
  if (response.ok && answer) return answer as Answer;
  if (response.status === 401)
    throw new InputError('The token is missing or wrong. Give the link with its token, or set STEPPE_TOKEN.');
  if (!answer?.code) throw new InputError(`${address} is not a Steppe server: ${path} got ${response.status}.`);
  throw new InputError(`${method} ${path} was refused: ${answer.message}`);
}
