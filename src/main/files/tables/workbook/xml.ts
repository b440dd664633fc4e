import { decodeXML } from 'entities/decode';
import { Parser } from 'saxen';

export type Attributes = Readonly<Record<string, string | undefined>>;

/** Names come without their prefixes, which differ between the programs that write workbooks. */
export interface XmlVisitor {
  /** The attributes' values are as they are written. Pass those that hold text through `unescapeText`. */
  open(name: string, attributes: () => Attributes): void;
  close?(name: string): void;
  text?(text: string): void;
}

/** Office writes a character that XML cannot hold as `_x000D_`. */
const ESCAPED_CHARACTER = /_x([\da-f]{4})_/gi;

/** Goes through the text once, and builds no tree: a sheet can have millions of elements. */
export function visitXml(xml: string, visitor: XmlVisitor): void {
  const parser = new Parser();
  parser.on('openTag', (name, attributes) => visitor.open(withoutPrefix(name), attributes));
  parser.on('closeTag', (name) => visitor.close?.(withoutPrefix(name)));
  parser.on('text', (text) => visitor.text?.(unescapeText(text)));
  parser.on('cdata', (text) => visitor.text?.(text));
  parser.parse(xml);
}

/** The attributes of each element of this name, or of those inside the element named `parent`. */
export function elementsNamed(xml: string, wanted: string, parent?: string): Attributes[] {
  const found: Attributes[] = [];
  let isInside = parent === undefined;
  visitXml(xml, {
    open(name, attributes) {
      if (name === parent) isInside = true;
      if (name === wanted && isInside) found.push(attributes());
    },
    close(name) {
      if (name === parent) isInside = false;
    },
  });
  return found;
}

export function unescapeText(text: string): string {
  const decoded = text.includes('&') ? decodeXML(text) : text;
  if (!decoded.includes('_x')) return decoded;
  return decoded.replace(ESCAPED_CHARACTER, (_, code: string) => String.fromCharCode(parseInt(code, 16)));
}

export function isTrue(value: string | undefined): boolean {
  return value === '1' || value === 'true';
}

function withoutPrefix(name: string): string {
  return name.slice(name.indexOf(':') + 1);
}
