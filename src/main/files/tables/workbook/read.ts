/** An XLSX workbook is a zip of XML parts (ECMA-376). It is read as Excel shows it. */
import { posix } from 'node:path';
import { unzipSync } from 'fflate';
import { messageOf, Refusal } from '../../../../core/refusal';
import { sheetLabel } from '../../../../core/table-plan';
import type { CellGrid } from '../table';
import { numberShower } from './number-styles';
import { readSheet, tidied, type WorkbookParts } from './sheet';
import { elementsNamed, isTrue, unescapeText, visitXml, type Attributes } from './xml';

export interface WorkbookSheet {
  readonly name: string;
  readonly isHidden: boolean;
  /** A sheet is unpacked only if it is wanted. */
  read(): CellGrid;
}

/** A small zip can unpack to more than memory holds. */
const MAXIMUM_UNPACKED_BYTES = 500e6;
const USUAL_WORKBOOK_PART = 'xl/workbook.xml';

/** A part that another one refers to. */
interface Relationship {
  readonly id: string;
  /** The last word of its type, such as `worksheet`. */
  readonly kind: string;
  readonly path: string;
}

/** Undefined for a part that the zip lacks. */
type ReadPart = (path: string | undefined) => string | undefined;

export function openWorkbook(file: string, zip: Buffer): WorkbookSheet[] {
  return refusingDamage(file, () => {
    const readPart = partReader(zip);
    const workbookPath = pathOfKind(relationshipsOf('', readPart), 'officeDocument') ?? USUAL_WORKBOOK_PART;
    const workbook = requirePart(readPart, workbookPath);
    const related = relationshipsOf(workbookPath, readPart);

    const countsFrom1904 = isTrue(elementsNamed(workbook, 'workbookPr')[0]?.date1904);
    const parts: WorkbookParts = {
      sharedStrings: sharedStringsIn(readPart(pathOfKind(related, 'sharedStrings'))),
      showNumber: numberShower(readPart(pathOfKind(related, 'styles')), countsFrom1904),
    };

    return elementsNamed(workbook, 'sheet', 'sheets').map((attributes) => {
      const name = unescapeText(attributes.name ?? '');
      const path = related.find(({ id }) => id === relationshipId(attributes))?.path;
      return {
        name,
        isHidden: (attributes.state ?? 'visible') !== 'visible',
        read: () =>
          refusingDamage(sheetLabel(file, name), () => readSheet(requirePart(readPart, path), parts)),
      };
    });
  });
}

/** A `RangeError` tells of a limit, and has its own advice. */
function refusingDamage<Result>(source: string, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    if (error instanceof RangeError) throw new Refusal(`Cannot read ${source}: ${error.message}.`);
    throw new Refusal(`Cannot read ${source} as a workbook (${messageOf(error)}). Save it as XLSX or CSV.`);
  }
}

/** The limit is on all that is unpacked, by the sizes that the zip declares. No part unpacks to more than it declares. */
function partReader(zip: Buffer): ReadPart {
  let unpackedBytes = 0;
  return (path) => {
    const unpacked = unzipSync(zip, {
      filter({ name, originalSize }) {
        if (name.replaceAll('\\', '/').toLowerCase() !== path?.toLowerCase()) return false;
        unpackedBytes += originalSize;
        if (unpackedBytes > MAXIMUM_UNPACKED_BYTES) {
          throw new RangeError(`it unpacks to more than ${MAXIMUM_UNPACKED_BYTES / 1e6} MB`);
        }
        return true;
      },
    });
    const [bytes] = Object.values(unpacked);
    return bytes && new TextDecoder().decode(bytes);
  };
}

function requirePart(readPart: ReadPart, path: string | undefined): string {
  const xml = readPart(path);
  if (xml === undefined) throw new Error('a part of it is missing');
  return xml;
}

/** Those of the whole package, if `path` is empty. */
function relationshipsOf(path: string, readPart: ReadPart): Relationship[] {
  const folder = posix.dirname(path);
  const xml = readPart(posix.join(folder, '_rels', `${posix.basename(path)}.rels`));
  if (xml === undefined) return [];
  return elementsNamed(xml, 'Relationship').map(({ Id = '', Type = '', Target = '' }) => ({
    id: Id,
    kind: posix.basename(Type),
    path: Target.startsWith('/') ? Target.slice(1) : posix.join(folder, Target),
  }));
}

function pathOfKind(relationships: readonly Relationship[], wanted: string): string | undefined {
  return relationships.find(({ kind }) => kind === wanted)?.path;
}

/** It is usually `r:id`, but the prefix is the writer's choice. */
function relationshipId(attributes: Attributes): string | undefined {
  return Object.entries(attributes).find(([name]) => name.endsWith(':id'))?.[1];
}

/** A string may be in several runs, each in its own style. Its guide to pronunciation is not part of it. */
function sharedStringsIn(xml: string | undefined): string[] {
  if (xml === undefined) return [];

  const strings: string[] = [];
  let runs = '';
  let isInText = false;
  let isInPhoneticGuide = false;
  visitXml(xml, {
    open(name) {
      if (name === 'rPh') isInPhoneticGuide = true;
      isInText = name === 't' && !isInPhoneticGuide;
    },
    text(text) {
      if (isInText) runs += text;
    },
    close(name) {
      isInText = false;
      if (name === 'rPh') isInPhoneticGuide = false;
      if (name !== 'si') return;
      strings.push(tidied(runs));
      runs = '';
    },
  });
  return strings;
}
