type Attributes = Record<string, string | number | undefined>;

export const TEXT_COLOUR = '#1f2328';
export const MUTED_COLOUR = '#59636e';

/** Characters that XML cannot hold, even as entities. */
const NOT_XML = /[^\t\n\r\u0020-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

const escaped = (label: string): string =>
  label.replace(NOT_XML, '\ufffd').replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);

export const rounded = (pixels: number): number => Math.round(pixels * 10) / 10;

/** `children` are markup already. Plain text goes through `text`, which escapes it. */
export function element(name: string, attributes: Attributes, children: string[] = []): string {
  const written = Object.entries(attributes)
    .map(([key, value]) =>
      value === undefined ? '' : ` ${key}="${typeof value === 'number' ? rounded(value) : escaped(value)}"`,
    )
    .join('');
  if (children.length === 0) return `<${name}${written}/>`;
  return `<${name}${written}>${children.join(children.length > 1 ? '\n' : '')}</${name}>`;
}

export const text = (label: string, attributes: Attributes): string => element('text', attributes, [escaped(label)]);
