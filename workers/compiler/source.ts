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
  name: string;
  file: string;
  text: string;
  tree: FunctionNode;
}

/** Nodes that can declare names of their own. */
const SCOPES = /Function|Block|For|Switch|ClassExpression/;

function topLevelFunctions(node: AnyNode): FunctionNode[] {
  if (node.type.includes('Function')) return [node as FunctionNode];
  if (SCOPES.test(node.type) && !isPlainClass(node)) return [];
  return Object.values(node)
    .flat()
    .flatMap((child) => (child?.type ? topLevelFunctions(child) : []));
}

const isPlainClass = (node: AnyNode) => node.type === 'ClassExpression' && !node.id;

/** For the build: the bundle with its functions marked, and with getters for its names on the object `scope`. */
export function markBundle(code: string, scope: string): string {
  const { body } = parse(code, { ecmaVersion: 'latest', sourceType: 'module' });
  const regions = [...code.matchAll(/^\/\/#region (?:dist\/)?(.*)\.js$/gm)];
  let [marked, end] = ['', 0];
  for (const { start } of body.flatMap(topLevelFunctions).map((node) => node.body)) {
    const file = regions.findLast(({ index }) => index < start)?.[1];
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
  const node = parseExpressionAt(text, 0, { ecmaVersion: 'latest' });
  const tree = (isMethod ? ((node as ObjectExpression).properties[0] as Property).value : node) as FunctionNode;
  if (tree.async || tree.generator) throw new Unsupported(`${name} is async or a generator`);
  const file = /\/\*in (\S+)\*\/$/.exec(text.slice(0, tree.body?.start))?.[1];
  if (!file) throw new Unsupported(`${name || own} is not written at the top level, so it may capture local names`);
  return { name, file, text, tree };
}
