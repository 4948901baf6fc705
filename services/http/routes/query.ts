import { HttpError } from '../http-error.ts';

export type Query = Record<string, string | string[] | undefined>;

export const badQuery = (message: string) => new HttpError(400, 'bad-query', message);

export function refuseUnknown(query: Query, known: Record<string, string>): void {
  const unknown = Object.keys(query).find((name) => !Object.hasOwn(known, name));
  if (unknown !== undefined)
    throw badQuery(`"${unknown}" is not expected. The parameters are: ${Object.keys(known).join(', ')}.`);
}
