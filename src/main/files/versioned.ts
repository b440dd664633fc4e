import type { z } from 'zod';
import { Refusal } from '../../core/refusal';
import { checksumOf } from './checksum';
import { fromPackedJson, toPackedJson } from './packed';

/** One of Earmark's own kinds of file, each of which names its format and its version. */
export interface FileKind<Content> {
  readonly format: string;
  /** The newest that this Earmark reads. */
  readonly version: number;
  /** What the user calls it. */
  readonly what: string;
  readonly schema: z.ZodType<Content>;
}

/** What any JSON may turn out to hold, before its kind is known. */
type UncheckedContent = {
  readonly format?: unknown;
  readonly version?: unknown;
  readonly checksum?: unknown;
} | null;

/** With a checksum, since one changed digit would otherwise change every score in silence. */
export function toCheckedJson(content: object): string {
  const json = toPackedJson(content);
  return `${json.slice(0, -1)},"checksum":"${checksumOf(json)}"}`;
}

/** Files of 0.1.0 have no checksum. It is of the content, so it does not depend on spaces or the ends of lines. */
function failsChecksum({ checksum, ...rest }: NonNullable<UncheckedContent>): boolean {
  return checksum !== undefined && checksum !== checksumOf(toPackedJson(rest));
}

/** `name` is for messages. */
export function parseVersioned<Content>(name: string, text: string, kind: FileKind<Content>): Content {
  let content: UncheckedContent;
  try {
    content = fromPackedJson(text) as UncheckedContent;
  } catch {
    throw new Refusal(`${name} is not an Earmark ${kind.what}, or it is cut short.`);
  }

  if (content?.format !== kind.format) throw new Refusal(`${name} is not an Earmark ${kind.what}.`);
  if (Number(content.version) > kind.version) {
    throw new Refusal(`${name} was made by a newer Earmark. Update Earmark to use it.`);
  }

  const parsed = kind.schema.safeParse(content);
  if (!parsed.success) {
    const [firstIssue] = parsed.error.issues;
    throw new Refusal(`${name} is damaged at ${firstIssue.path.join('.')}.`);
  }
  if (failsChecksum(content)) {
    throw new Refusal(`${name} is damaged, or has been edited. Get a new copy of it.`);
  }
  return parsed.data;
}
