/** An ELAN file as a tree of XML nodes, in which everything keeps its place so that it can be written back. */
import { XMLBuilder, XMLParser, XMLValidator } from 'fast-xml-parser';
import { messageOf, Refusal, refusalAt } from '../refusal';

export type XmlAttributes = Readonly<Record<string, string>>;

/** As fast-xml-parser gives it. An element's name leads to its children, and `:@` to its attributes. */
export interface XmlNode {
  readonly ':@'?: XmlAttributes;
  readonly '#text'?: string;
  readonly [name: string]: unknown;
}

export interface EafDocument {
  /** The whole file. */
  readonly nodes: readonly XmlNode[];
  /** The children of its root: the header, the time slots, the tiers and so on. Changing them changes the file. */
  readonly parts: XmlNode[];
  /** The children of `TIME_ORDER`, which may be changed likewise. */
  readonly timeOrder: XmlNode[];
  /** Where the document's time 0 lies in the recording, in milliseconds. */
  readonly timeOrigin: number;
}

const XML_OPTIONS = {
  preserveOrder: true,
  ignoreAttributes: false,
  attributeNamePrefix: '',
  parseTagValue: false,
  trimValues: false,
  htmlEntities: true,
};

/** XML cannot hold these, even as references: most control characters, and half of a surrogate pair. */
const NOT_IN_XML = /[^\t\n\r -\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

export function openEafDocument(file: string, text: string): EafDocument {
  const nodes = parseXml(file, text);
  const [root] = elementsNamed(nodes, 'ANNOTATION_DOCUMENT');
  if (!root) throw refusalAt(file, 1, 'this is not an ELAN file: it has no ANNOTATION_DOCUMENT.');

  const parts = childrenOf(root, 'ANNOTATION_DOCUMENT');
  return { nodes, parts, timeOrder: childrenOfFirst(parts, 'TIME_ORDER'), timeOrigin: timeOriginOf(parts) };
}

export function serializeEafDocument({ nodes }: EafDocument): string {
  const builder = new XMLBuilder({ ...XML_OPTIONS, suppressEmptyNode: true });
  return `${builder.build(nodes).replace(NOT_IN_XML, ' ')}\n`;
}

export function xmlElement(name: string, attributes: XmlAttributes, children: XmlNode[] = []): XmlNode {
  return { [name]: children, ':@': attributes };
}

export function attributesOf(node: XmlNode): XmlAttributes {
  return node[':@'] ?? {};
}

export function elementsNamed(nodes: readonly XmlNode[], name: string): XmlNode[] {
  return nodes.filter((node) => name in node);
}

/** None unless the node is an element of this name. */
export function childrenOf(node: XmlNode | undefined, name: string): XmlNode[] {
  return (node?.[name] as XmlNode[] | undefined) ?? [];
}

/** The children of the first element of this name. */
export function childrenOfFirst(nodes: readonly XmlNode[], name: string): XmlNode[] {
  const [first] = elementsNamed(nodes, name);
  return childrenOf(first, name);
}

function parseXml(file: string, text: string): XmlNode[] {
  const xml = text.trimStart();
  const verdict = XMLValidator.validate(xml);
  if (verdict !== true) {
    throw refusalAt(file, verdict.err.line, `this is not well-formed XML (${verdict.err.msg}).`);
  }
  // A few nested entities can expand to fill the memory.
  if (xml.includes('<!ENTITY')) {
    throw new Refusal(`${file} declares XML entities, which ELAN files never do.`);
  }

  try {
    return new XMLParser(XML_OPTIONS).parse(xml);
  } catch (error) {
    throw new Refusal(`${file} is not well-formed XML (${messageOf(error)}).`);
  }
}

/** That of the first audio file that the header links, else that of the first file. */
function timeOriginOf(parts: readonly XmlNode[]): number {
  const media = elementsNamed(childrenOfFirst(parts, 'HEADER'), 'MEDIA_DESCRIPTOR').map(attributesOf);
  const recording = media.find((attributes) => attributes.MIME_TYPE?.startsWith('audio')) ?? media[0];
  return Number(recording?.TIME_ORIGIN) || 0;
}
