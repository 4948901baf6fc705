import { suggest } from '../../scenario/input/suggest.ts';
import { HttpError } from '../http-error.ts';
/** A removed band's empty name finds nothing. */
export function indexOfBand(name: string, bands: string[]): number {
  if (name !== '' && bands.includes(name)) return bands.indexOf(name);
  throw new HttpError(404, 'unknown-band', `There is no band "${name}". ${suggest(name, bands.filter(Boolean))}`);
}
