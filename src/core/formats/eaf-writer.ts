import { labelsWithText, type Annotation, type Label, type RecordingLink, type Tier } from './annotation';
import {
  attributesOf,
  childrenOfFirst,
  elementsNamed,
  openEafDocument,
  serializeEafDocument,
  xmlElement,
  type EafDocument,
  type XmlNode,
} from './eaf-document';
import { withTierForEachSpeaker } from './speaker-tiers';

const EMPTY_DOCUMENT = `<?xml version="1.0" encoding="UTF-8"?>
<ANNOTATION_DOCUMENT AUTHOR="" DATE="1970-01-01T00:00:00Z" FORMAT="3.0" VERSION="3.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="http://www.mpi.nl/tools/elan/EAFv3.0.xsd">
<HEADER MEDIA_FILE="" TIME_UNITS="milliseconds"/>
<TIME_ORDER/>
</ANNOTATION_DOCUMENT>
`;

/** The linguistic type by which Earmark knows the tiers that it added. */
const EARMARK_TYPE = 'earmark';
/** ELAN counts in milliseconds, and an annotation must last at least one. */
const SHORTEST_ANNOTATION_SECONDS = 0.001;

/**
 * A document that came from ELAN is written back whole. Tiers that it lacks are added, and those that Earmark added
 * before are renewed.
 */
export function writeEaf({ tiers, eaf, recording }: Annotation): string {
  const document = openEafDocument('The ELAN file', eaf ?? EMPTY_DOCUMENT);
  removeEarmarkTiers(document);
  if (recording) linkRecording(document, recording);

  const keptNames = new Set(elementsNamed(document.parts, 'TIER').map((tier) => attributesOf(tier).TIER_ID));
  const usedNames = new Set(keptNames);
  const added: XmlNode[] = [];
  for (const tier of withTierForEachSpeaker(tiers)) {
    if (keptNames.has(tier.name)) continue;
    const name = unusedName(tier.name || 'tier', usedNames);
    usedNames.add(name);
    added.push(tierElement(document, { ...tier, name }));
  }

  insertTiers(document, added);
  return serializeEafDocument(document);
}

/** A document that links a recording of its own keeps that. A link that Earmark made before is renewed. */
function linkRecording({ parts }: EafDocument, { url, relativeUrl }: RecordingLink): void {
  const header = childrenOfFirst(parts, 'HEADER');
  const [linked] = elementsNamed(header, 'MEDIA_DESCRIPTOR');
  if (linked && attributesOf(linked).RELATIVE_MEDIA_URL !== relativeUrl) return;

  const descriptor = xmlElement('MEDIA_DESCRIPTOR', {
    ...(linked && attributesOf(linked)),
    MEDIA_URL: url,
    MIME_TYPE: /\.wav$/i.test(url) ? 'audio/x-wav' : 'audio/*',
    RELATIVE_MEDIA_URL: relativeUrl,
  });
  if (linked) header[header.indexOf(linked)] = descriptor;
  else header.unshift(descriptor);
}

/** A tier stays if someone has since made another depend on it. */
function removeEarmarkTiers({ parts }: EafDocument): void {
  const parents = new Set(parts.map((part) => attributesOf(part).PARENT_REF));
  for (const tier of elementsNamed(parts, 'TIER')) {
    const { LINGUISTIC_TYPE_REF: type, TIER_ID: name } = attributesOf(tier);
    if (type === EARMARK_TYPE && !parents.has(name)) parts.splice(parts.indexOf(tier), 1);
  }
}

function unusedName(wanted: string, used: ReadonlySet<string>): string {
  let name = wanted;
  while (used.has(name)) name += "'";
  return name;
}

/** This also adds the labels' time slots to the document. */
function tierElement(document: EafDocument, tier: Tier): XmlNode {
  const labels = withoutOverlaps(labelsWithText(tier));
  const annotations = labels.flatMap((label) => [{ '#text': '\n' }, annotationElement(document, label)]);
  const attributes = { LINGUISTIC_TYPE_REF: EARMARK_TYPE, TIER_ID: tier.name };
  return xmlElement(
    'TIER',
    tier.speaker ? { ...attributes, PARTICIPANT: tier.speaker } : attributes,
    annotations,
  );
}

/** ELAN's annotations on one tier may not overlap, so each starts no sooner than the one before it ends. */
function withoutOverlaps(labels: readonly Label[]): Label[] {
  let time = -Infinity;
  return labels
    .toSorted((a, b) => a.start - b.start)
    .map((label) => {
      const start = Math.max(label.start, time);
      time = Math.max(label.end, start + SHORTEST_ANNOTATION_SECONDS);
      return { ...label, start, end: time };
    });
}

function annotationElement(document: EafDocument, { start, end, text }: Label): XmlNode {
  const startSlot = addTimeSlot(document, start);
  const endSlot = addTimeSlot(document, end);
  const attributes = {
    ANNOTATION_ID: `earmark_a${document.timeOrder.length}`,
    TIME_SLOT_REF1: startSlot,
    TIME_SLOT_REF2: endSlot,
  };
  const value = xmlElement('ANNOTATION_VALUE', {}, [{ '#text': text }]);
  const alignable = xmlElement('ALIGNABLE_ANNOTATION', attributes, [value]);
  return xmlElement('ANNOTATION', {}, [alignable]);
}

/** Gives the new slot's id. */
function addTimeSlot({ timeOrder, timeOrigin }: EafDocument, seconds: number): string {
  const id = `earmark_ts${timeOrder.length + 1}`;
  const milliseconds = Math.max(0, Math.round(1000 * seconds) - timeOrigin);
  timeOrder.push(xmlElement('TIME_SLOT', { TIME_SLOT_ID: id, TIME_VALUE: String(milliseconds) }));
  return id;
}

/** ELAN's schema wants the time slots first, then all the tiers, and then their types. */
function insertTiers({ parts }: EafDocument, tiers: readonly XmlNode[]): void {
  if (tiers.length === 0) return;
  const hasType = parts.some((part) => attributesOf(part).LINGUISTIC_TYPE_ID === EARMARK_TYPE);
  const inserted = hasType ? tiers : [...tiers, earmarkTypeElement()];
  const afterTiers = parts.findLastIndex((part) => 'TIER' in part || 'TIME_ORDER' in part) + 1;
  parts.splice(afterTiers, 0, ...inserted);
}

function earmarkTypeElement(): XmlNode {
  return xmlElement('LINGUISTIC_TYPE', {
    GRAPHIC_REFERENCES: 'false',
    LINGUISTIC_TYPE_ID: EARMARK_TYPE,
    TIME_ALIGNABLE: 'true',
  });
}
