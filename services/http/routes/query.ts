import { HttpError } from '../http-error.ts';

export type Query = Record<string, string | string[] | undefined>;

export const badQuery = (message: string) => new HttpError(400, 'bad-query', message);

export function refuseStrays(query: Query, known: Record<string, string>): void {
  const stray = Object.keys(query).find((name) => !Object.hasOwn(known, name));
  if (stray !== undefined)
    throw badQuery(`"${stray}" is not expected. The parameters are: ${Object.keys(known).join(', ')}.`);
}
