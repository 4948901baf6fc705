/** Parses YAML, and so JSON, within limits that keep a small file from taking minutes or gigabytes. */
import {
  Composer,
  type CST,
  type Document,
  isAlias,
  isMap,
  isScalar,
  isSeq,
  Lexer,
  type LineCounter,
  Parser,
  type YAMLError,
} from 'yaml';

const MAX_DEPTH = 32;
const MAX_ALIASES = 10_000;
/** With every alias written out. */
const MAX_VALUES = 2_000_000;
const TOO_DEEP = `is nested more than ${MAX_DEPTH} deep. Look for brackets that are not closed.`;

type Fail = (offset: number, message: string) => never;

/** The parser's message is misleading for text that was pasted from a web page or a chat. */
function likelyCause(text: string, { message }: YAMLError): string {
  if (/^```/m.test(text)) return 'Remove the lines of backticks';
  if (/(^|[ \t,])\/[/*]/m.test(text)) return 'Comments begin with #, so change or remove those with // or /*';
  return text.includes('\u00a0') ? 'The file has no-break spaces, so retype them as plain ones' : message;
}

/** Limits the depth while parsing, because the later stages are recursive. */
function* tokensOf(text: string, lines: LineCounter, fail: Fail): Generator<CST.Token> {
  const parser = new Parser(lines.addNewLine);
  lines.addNewLine(0);
  for (const lexeme of new Lexer().lex(text)) {
    yield* parser.next(lexeme);
    // The document and the current value are on the stack too.
    if (parser.stack.length > MAX_DEPTH + 2) fail(parser.offset, TOO_DEEP);
  }
  yield* parser.end();
}

const startOf = (node: unknown) => (node as { range?: number[] } | null)?.range?.[0] ?? 0;

/** The library's own checks are off: that for keys is quadratic, and that for aliases refuses a hundred plain ones. */
function checkNodes(root: unknown, fail: Fail): void {
  /** How many values each anchor has inside it. Null while it is still open. */
  const sizes = new Map<string, number | null>();
  let [values, aliases] = [0, 0];

  function visit(node: unknown): void {
    const refuse = (message: string) => fail(startOf(node), message);
    const before = values++;
    const anchor = isScalar(node) || isMap(node) || isSeq(node) ? node.anchor : undefined;
    if (anchor) sizes.set(anchor, null);
    if (isAlias(node)) {
      if (++aliases > MAX_ALIASES) refuse(`has more than ${MAX_ALIASES} aliases. Write some of them out.`);
      if (!sizes.has(node.source)) refuse('this alias has no anchor before it. If it is text, put it in quotes.');
      values += sizes.get(node.source) ?? refuse('this alias is inside its own anchor, and so has no end.');
    } else if (isScalar(node) && typeof node.value === 'string') {
      // They would reach terminals and logs, by way of names and of messages that quote them.
      if (/\p{Cc}/u.test(node.value)) refuse('this text has a line break, a tab or a control character. Remove it.');
    } else if (isSeq(node)) {
      node.items.forEach(visit);
    } else if (isMap(node)) {
      const seen = new Set<string>();
      for (const { key, value } of node.items) {
        visit(key);
        const name = isScalar(key) && typeof key.value !== 'symbol' ? String(key.value) : null;
        if (name !== null && seen.has(name))
          fail(startOf(key), `is not valid YAML or JSON. The key "${name}" is given twice.`);
        if (name !== null) seen.add(name);
        visit(value);
      }
    }
    if (values > MAX_VALUES) refuse(`comes to more than ${MAX_VALUES} values, counting all that its aliases repeat.`);
    if (anchor) sizes.set(anchor, values - before - 1);
  }
  visit(root);
}

export function parseYaml(text: string, lines: LineCounter, fail: Fail): { document: Document; value: unknown } {
  const composer = new Composer({ merge: true, uniqueKeys: false, logLevel: 'error' });
  const [document, second] = composer.compose(tokensOf(text, lines, fail), true, text.length);
  const [error] = document.errors;
  if (error) fail(error.pos[0], `is not valid YAML or JSON. ${likelyCause(text, error).replace(/\p{Cc}/gu, '?')}.`);
  if (second) fail(second.range[0], 'is not valid YAML or JSON. Only one document is read, so remove the "---".');
  checkNodes(document.contents, fail);
  try {
    return { document, value: document.toJS({ maxAliasCount: -1 }) };
  } catch (cause) {
    return fail(0, `is not valid YAML. ${(cause as Error).message}.`);
  }
}
