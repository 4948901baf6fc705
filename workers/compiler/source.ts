/**
 * The compiler reads a function's source from the function itself, which does not say what its free names stand for.
 * So the build lists the bundle's top-level names, and marks the functions that can see no others.
 */

import {
  type AnyNode,
  type Function as FunctionNode,
  type ObjectExpression,
  type Property,
  parse,
  parseExpressionAt,
} from 'acorn';
import { Unsupported } from './values.ts';

export interface Source {
  callee: object;
  name: string;
  file: string;
  /** The name and the file, for messages. */
  title: string;
  text: string;
  tree: FunctionNode;
}

/** Nodes that can declare names of their own. */
const SCOPES = /Block|For|Switch/;

function topLevelFunctions(node: AnyNode): FunctionNode[] {
  if (node.type.includes('Function')) return [node as FunctionNode];
  if (SCOPES.test(node.type) || (node.type === 'ClassExpression' && node.id)) return [];
  return Object.values(node)
    .flat()
    .flatMap((child) => (child?.type ? topLevelFunctions(child) : []));
}

/** For the build: the bundle with its functions marked, and with getters for its names on the object `scope`. */
export function markBundle(code: string, scope: string): string {
  const { body } = parse(code, { ecmaVersion: 'latest', sourceType: 'module' });
  // The bundler begins each file's code with such a line.
  const headers = [...code.matchAll(/^\/\/ dist\/(.*)\.js$/gm)];
  let [marked, end] = ['', 0];
  for (const { start } of body.flatMap(topLevelFunctions).map((node) => node.body)) {
    const file = headers.findLast(({ index }) => index < start)?.[1];
    marked += `${code.slice(end, start)}/*in ${file}.ts*/`;
    end = start;
  }
  const getters = body
    .flatMap((node) => (node.type === 'VariableDeclaration' ? node.declarations : [node]) as AnyNode[])
    .flatMap((node) => ('id' in node && node.id?.type === 'Identifier' ? node.id.name : []))
    .map((name) => `${name}: () => ${name}`);
  return `${marked}${code.slice(end)}\nObject.assign(${scope}, { ${getters.join(', ')} });\n`;
}

export function sourceOf(callee: { name: string }): Source {
  const { name } = callee;
  const own = String(callee);
  if (own.endsWith('{ [native code] }')) throw new Unsupported(`${name} is built in`);
  const isMethod = !/^(async\b\s*)?(function\b|\(|[\w$]+\s*=>)/.test(own);
  const text = isMethod ? `{${own}}` : own;
  const node = parseExpressionAt(text, 0, { ecmaVersion: 'latest', checkPrivateFields: false });
  const tree = (isMethod ? ((node as ObjectExpression).properties[0] as Property).value : node) as FunctionNode;
  if (tree.async || tree.generator) throw new Unsupported(`${name} is async or a generator`);
  const file = /\/\*in (\S+)\*\/$/.exec(text.slice(0, tree.body?.start))?.[1];
  if (!file) throw new Unsupported(`${name || own} is not written at the top level, so it may capture local names`);
  return { callee, name, file, title: `${name} (${file})`, text, tree };
}
