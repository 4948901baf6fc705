import { createHash, randomBytes, timingSafeEqual } from 'node:crypto';

const digestOf = (token: string) => createHash('sha256').update(token).digest();

export function makeToken(): string {
  return randomBytes(24).toString('base64url');
}

export type TokenCheck = (offered: string | undefined) => boolean;

/** Digests are compared, so that the time taken tells nothing of the token, not even its length. */
export function checkerOf(token: string): TokenCheck {
  const expected = digestOf(token);
  return (offered) => offered !== undefined && timingSafeEqual(digestOf(offered), expected);
}
