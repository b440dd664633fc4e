import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { byCodePoints, groupBy } from '../../../core/collections';
import { joinLabels } from '../../../core/formats/annotation';
import { checkedNistId } from '../../../core/formats/nist-annotations';
import { candidateText, transcriptLabels } from '../../../core/formats/transcript';
import type { Operation } from '../../app/operation';
import type { Project } from '../../database/project';
import type { Destination } from '../../files/exported-names';
import { writeAtomically } from '../../files/write';
import { RESPONSE_ID_FILE } from '../../responses/import/kaldi';
import { clipOf } from '../../responses/recordings';
import type { Clip } from '../../speech/audio/load';
import type { AnnotationPages } from './annotations';
import { writeWavCopies } from './recordings';

/** Kaldi calls a whole response an utterance. */
interface KaldiUtterance {
  readonly id: string;
  readonly responseId: string;
  readonly speaker: string;
  readonly text: string;
  readonly clip: Clip | null;
  /** Of its copy, relative to the data directory. */
  readonly wavPath: string;
}

/** To go between a speaker and an id. The second sorts before any other character, so it serves if the first does not. */
const SEPARATORS = ['-', '!'];

/**
 * Writes a Kaldi data directory, with a WAV copy of each recording. Its files must all list the same utterances, so if
 * any has a recording, those without are left out.
 */
export async function writeKaldiFolder(
  operation: Operation,
  pages: AnnotationPages,
  destination: Destination,
): Promise<{ written: number; unrecorded: number }> {
  const { folder } = destination;
  const all = await utterancesOf(operation.project, pages, destination);
  const copies = all.flatMap(({ clip, wavPath }) => (clip ? [{ clip, path: join(folder, wavPath) }] : []));
  const copied = await writeWavCopies(operation, copies);
  const recorded = all.filter(({ wavPath }) => copied.has(join(folder, wavPath)));
  const utterances = inKaldiOrder(recorded.length > 0 ? recorded : all);
  const isRenamed = utterances.some(({ id, responseId }) => id !== responseId);

  const files = {
    text: utterances.map(({ id, text }) => `${id} ${text}`),
    utt2spk: utterances.map(({ id, speaker }) => `${id} ${speaker}`),
    spk2utt: speakerLines(utterances),
    'wav.scp': recorded.length > 0 ? utterances.map(({ id, wavPath }) => `${id} ${wavPath}`) : [],
    [RESPONSE_ID_FILE]: isRenamed ? utterances.map(({ id, responseId }) => `${id} ${responseId}`) : [],
  };
  for (const [name, lines] of Object.entries(files)) {
    const path = join(folder, name);
    // One that an earlier export left here would not fit the others.
    if (lines.length === 0) await rm(path, { force: true });
    else await writeAtomically(path, lines.map((line) => `${line}\n`).join(''));
  }
  return { written: utterances.length, unrecorded: all.length - utterances.length };
}

async function utterancesOf(
  project: Project,
  pages: AnnotationPages,
  { names }: Destination,
): Promise<KaldiUtterance[]> {
  const utterances: KaldiUtterance[] = [];
  for await (const page of pages) {
    for (const { response, annotation } of page) {
      utterances.push({
        id: checkedNistId(response.id),
        responseId: response.id,
        speaker: (response.speaker_id ?? response.id).replace(/\s+/g, '_'),
        text: candidateText(joinLabels(transcriptLabels(annotation))),
        clip: clipOf(project, response),
        wavPath: `wav/${names.nameOf(response.id)}.wav`,
      });
    }
  }
  return utterances;
}

/** Sorting by utterance must also sort by speaker. Where the ids do not, each is given its speaker as a prefix. */
function inKaldiOrder(utterances: readonly KaldiUtterance[]): KaldiUtterance[] {
  let sorted = sortedById(utterances);
  for (const separator of SEPARATORS) {
    if (isSortedBySpeaker(sorted)) break;
    sorted = sortedById(utterances.map((each) => ({ ...each, id: each.speaker + separator + each.id })));
  }
  return sorted;
}

function sortedById(utterances: readonly KaldiUtterance[]): KaldiUtterance[] {
  return utterances.toSorted((a, b) => byCodePoints(a.id, b.id));
}

function isSortedBySpeaker(utterances: readonly KaldiUtterance[]): boolean {
  return utterances
    .slice(1)
    .every(({ speaker }, index) => byCodePoints(utterances[index].speaker, speaker) <= 0);
}

function speakerLines(utterances: readonly KaldiUtterance[]): string[] {
  const bySpeaker = groupBy(utterances, ({ speaker }) => speaker);
  return [...bySpeaker].map(([speaker, own]) => [speaker, ...own.map(({ id }) => id)].join(' '));
}
