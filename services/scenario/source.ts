import { dirname, isAbsolute, join } from 'node:path';
import { type Document, isMap, isNode, isScalar, LineCounter, parseDocument, type YAMLError } from 'yaml';
import { InputError } from '../input-error.ts';
import { readText } from './text-file.ts';

export type Path = readonly (string | number)[];

const MAX_BYTES = 8 * 1024 * 1024;

/** A place in a user's file, from which an error can name the file, the line and the key. */
export class Place {
  private readonly file: string;
  private readonly path: Path;
  private readonly locate: (path: Path) => string;

  constructor(file: string, locate: (path: Path) => string = () => '', path: Path = []) {
    this.file = file;
    this.locate = locate;
    this.path = path;
  }

  at(...steps: Path): Place {
    return new Place(this.file, this.locate, [...this.path, ...steps]);
  }

  /** A path written in the file is taken from the file's own folder. */
  beside(path: string): string {
    return isAbsolute(path) ? path : join(dirname(this.file), path);
  }

  describe(message: string): string {
    const key = this.path.map((step) => (typeof step === 'number' ? `[${step}]` : `.${step}`)).join('');
    return `${this.file}${this.locate(this.path)}: ${key ? `${key.replace(/^\./, '')}: ` : ''}${message}`;
  }

  fail(message: string): never {
    throw new InputError(this.describe(message));
  }
}

export interface Source {
  value: unknown;
  place: Place;
}

/** Where the deepest part of `path` that exists begins: at its key, if it has one. */
function offsetOf(document: Document, path: Path): number {
  for (let depth = path.length; depth > 0; depth--) {
    const parent = document.getIn(path.slice(0, depth - 1), true);
    const step = String(path[depth - 1]);
    const node = isMap(parent)
      ? parent.items.find(({ key }) => isScalar(key) && String(key.value) === step)?.key
      : document.getIn(path.slice(0, depth), true);
    if (isNode(node) && node.range) return node.range[0];
  }
  return 0;
}

/** What pasting from a page or a chat leaves behind gets a parser's message that is about something else. */
function likelyCause(text: string, { code, message }: YAMLError): string {
  if (code === 'MULTIPLE_DOCS') return 'Only one document is read, so remove the "---"';
  if (/^```/m.test(text)) return 'Remove the lines of backticks';
  return text.includes('\u00a0') ? 'The file has no-break spaces, so retype them as plain ones' : message;
}

/** Reads YAML, and so JSON too. */
export async function readSource(file: string): Promise<Source> {
  const lineCounter = new LineCounter();
  const text = await readText(file, MAX_BYTES);
  const document = parseDocument(text, { lineCounter, prettyErrors: false, merge: true, logLevel: 'error' });
  const lineOf = (offset: number) => `:${lineCounter.linePos(offset).line}:${lineCounter.linePos(offset).col}`;
  const [error] = document.errors;
  if (error) {
    const cause = likelyCause(text, error);
    throw new InputError(`${file}${lineOf(error.pos[0])}: is not valid YAML or JSON. ${cause}.`);
  }
  const place = new Place(file, (path) => lineOf(offsetOf(document, path)));
  try {
    return { value: document.toJS() ?? {}, place };
  } catch (cause) {
    return place.fail(`is not valid YAML. ${(cause as Error).message}.`);
  }
}
