/** Answered as `{code, message}` with its status. */
export class HttpError extends Error {
  readonly statusCode: number;
  readonly code: string;

  constructor(statusCode: number, code: string, message: string) {
    super(message);
    this.statusCode = statusCode;
    this.code = code;
  }
}

export const NOT_JSON = new HttpError(
  415,
  'bad-content-type',
  'Send the body as JSON, with the header "Content-Type: application/json".',
);
