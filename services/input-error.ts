/** Something that the user gave is wrong. The message names the place and the fix, and the exit status is 2. */
export class InputError extends Error {
  override readonly name = 'InputError';
}
