/**
 * An ELAN annotation either lies between two time slots, or refers to a parent annotation. A slot need not have a
 * time. As in ELAN, annotations without times of their own share the time around them evenly.
 */
import { groupBy } from '../collections';
import { Refusal } from '../refusal';
import { duration, type Interval } from '../time';
import { latestEnd, type Annotation, type Label, type Tier } from './annotation';
import {
  attributesOf,
  childrenOf,
  childrenOfFirst,
  elementsNamed,
  openEafDocument,
  type EafDocument,
  type XmlNode,
} from './eaf-document';

/** It has either the two slots or the parent. */
interface EafAnnotation {
  readonly id: string;
  readonly startSlot: string;
  readonly endSlot: string;
  readonly parent: string;
  readonly text: string;
}

interface EafTier {
  readonly name: string;
  readonly speaker?: string;
  readonly annotations: readonly EafAnnotation[];
}

/** Seconds in the recording, by slot. NaN for a slot that has no time yet. */
type SlotTimes = Map<string, number>;
/** The interval of each annotation that has been timed so far, by its id. */
type AnnotationTimes = Map<string, Interval>;

/** Times are those of the recording, whatever the document's time origin. */
export function parseEaf(file: string, text: string): Annotation {
  const document = openEafDocument(file, text);
  const eafTiers = elementsNamed(document.parts, 'TIER').map(readTier);
  const times = timeAnnotations(eafTiers, readSlotTimes(document));

  const whole = { start: 0, end: latestEnd([...times.values()]) };
  const tiers = eafTiers.map(({ annotations, ...names }): Tier => {
    const labels = annotations.map((annotation) => labelOf(file, annotation, times));
    return { ...whole, ...names, kind: 'intervals', labels };
  });
  return { ...whole, isTimed: true, eaf: text, tiers };
}

function readSlotTimes({ timeOrder, timeOrigin }: EafDocument): SlotTimes {
  const slotTimes: SlotTimes = new Map();
  for (const slot of elementsNamed(timeOrder, 'TIME_SLOT')) {
    const { TIME_SLOT_ID: id, TIME_VALUE: milliseconds } = attributesOf(slot);
    slotTimes.set(id, milliseconds === undefined ? NaN : (Number(milliseconds) + timeOrigin) / 1000);
  }
  return slotTimes;
}

function readTier(tier: XmlNode): EafTier {
  const wrappers = elementsNamed(childrenOf(tier, 'TIER'), 'ANNOTATION');
  const contents = wrappers.flatMap((wrapper) => childrenOf(wrapper, 'ANNOTATION'));
  // The nodes without attributes are the white space between elements.
  const annotations = contents.filter((node) => node[':@']).map(readAnnotation);
  const { TIER_ID: name = '', PARTICIPANT: participant } = attributesOf(tier);
  return { name, speaker: participant?.trim() || undefined, annotations };
}

function readAnnotation(node: XmlNode): EafAnnotation {
  const attributes = attributesOf(node);
  const children = [...childrenOf(node, 'ALIGNABLE_ANNOTATION'), ...childrenOf(node, 'REF_ANNOTATION')];
  const value = childrenOfFirst(children, 'ANNOTATION_VALUE');
  return {
    id: attributes.ANNOTATION_ID,
    startSlot: attributes.TIME_SLOT_REF1,
    endSlot: attributes.TIME_SLOT_REF2,
    parent: attributes.ANNOTATION_REF,
    text: value.map((part) => part['#text'] ?? '').join(''),
  };
}

/** A tier may come before the one that it depends on, so passes go on for as long as they time anything new. */
function timeAnnotations(tiers: readonly EafTier[], slotTimes: SlotTimes): AnnotationTimes {
  const times: AnnotationTimes = new Map();
  let timedBefore: number;
  do {
    timedBefore = times.size;
    for (const { annotations } of tiers) {
      timeBySlots(annotations, slotTimes, times);
      timeByParents(annotations, times);
    }
  } while (times.size > timedBefore);
  return times;
}

function timeBySlots(
  annotations: readonly EafAnnotation[],
  slotTimes: SlotTimes,
  times: AnnotationTimes,
): void {
  const nextSlots = new Map(annotations.map(({ startSlot, endSlot }) => [startSlot, endSlot]));
  for (const { id, startSlot, endSlot } of annotations) {
    const start = slotTimes.get(startSlot) ?? NaN;
    if (times.has(id) || Number.isNaN(start)) continue;

    // Follow adjoining annotations to a slot that has a time. The limit stops a damaged file's loop.
    const untimedSlots: string[] = [];
    let slot = endSlot;
    while (Number.isNaN(slotTimes.get(slot)) && untimedSlots.length < annotations.length) {
      untimedSlots.push(slot);
      slot = nextSlots.get(slot) ?? '';
    }
    const end = slotTimes.get(slot) ?? NaN;
    if (Number.isNaN(end)) continue;

    untimedSlots.forEach((untimed, index) => {
      slotTimes.set(untimed, evenDivision({ start, end }, index + 1, untimedSlots.length + 1));
    });
    times.set(id, { start, end: slotTimes.get(endSlot) ?? end });
  }
}

function timeByParents(annotations: readonly EafAnnotation[], times: AnnotationTimes): void {
  for (const [parent, children] of groupBy(annotations, (annotation) => annotation.parent)) {
    const whole = times.get(parent);
    if (!whole) continue;
    children.forEach(({ id }, index) => {
      const start = evenDivision(whole, index, children.length);
      const end = evenDivision(whole, index + 1, children.length);
      times.set(id, { start, end });
    });
  }
}

/** The time after `index` of `count` equal parts of an interval. */
function evenDivision(whole: Interval, index: number, count: number): number {
  return whole.start + (duration(whole) * index) / count;
}

function labelOf(file: string, { id, text }: EafAnnotation, times: AnnotationTimes): Label {
  const time = times.get(id);
  if (!time || time.end < time.start) throw new Refusal(`${file}: the annotation ${id} has no valid times.`);
  return { ...time, text };
}
