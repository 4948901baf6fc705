import { existsSync } from 'node:fs';
import { dirname, isAbsolute, join } from 'node:path';
import { type Document, isMap, isNode, isScalar, LineCounter } from 'yaml';
import { InputError } from '../../input-error.ts';
import { readText } from './text-file.ts';
import { parseYaml } from './yaml-document.ts';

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

  /** Paths are relative to the file's own folder. On disk, accents may be composed or decomposed. */
  resolvePath(path: string): string {
    const forms = [path, path.normalize('NFD')].map((form) =>
      isAbsolute(form) ? form : join(dirname(this.file), form),
    );
    return forms.find((form) => existsSync(form)) ?? forms[0];
  }

  describe(message: string): string {
    const key = this.path.map((step) => (typeof step === 'number' ? `[${step}]` : `.${step}`)).join('');
    return `${this.file}${this.locate(this.path)}: ${key ? `${key.replace(/^\./, '')}: ` : ''}${message}`;
  }

  fail(message: string): never {
    throw new InputError(this.describe(message));
  }

  /** Prefixes this place to any InputError from `work`, which reads a file that is named here. */
  async withContext<Result>(work: () => Result | Promise<Result>): Promise<Result> {
    try {
      return await work();
    } catch (error) {
      if (error instanceof InputError) this.fail(error.message);
      throw error;
    }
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

/** Reads YAML, and so JSON too. */
export async function readSource(file: string): Promise<Source> {
  return parseSource(file, await readText(file, MAX_BYTES));
}

/** `file` is what errors call the text. */
export function parseSource(file: string, given: string): Source {
  // An accent may be saved with its letter or after it, and a name must match either way.
  const text = given.normalize();
  const lines = new LineCounter();
  const lineOf = (offset: number) => `:${lines.linePos(offset).line}:${lines.linePos(offset).col}`;
  const { document, value } = parseYaml(text, lines, (offset, message) => {
    throw new InputError(`${file}${lineOf(offset)}: ${message}`);
  });
  return { value: value ?? {}, place: new Place(file, (path) => lineOf(offsetOf(document, path))) };
}
