import { Refusal } from '../../../core/refusal';
import { counted } from '../../../core/report/format';
import { logged } from '../../app/audit';
import { requireConfirmation, type Context } from '../../app/handler';
import { disposeOwned } from '../../app/session';
import type { Database } from '../../database/database';
import type { Project } from '../../database/project';
import { damagedDatabases } from '../../database/restore';
import { applyDeletions } from '../../responses/erasure/apply';
import { findQuotations, type ModelQuotations } from '../../responses/erasure/model-texts';
import {
  describeSharing,
  sharedRecordings,
  silencedCopy,
  type SharedRecording,
} from '../../responses/erasure/shared-recordings';
import {
  recordingsOnlyOf,
  responsesOfSpeaker,
  surveyProject,
  type SpeakerResponses,
} from '../../responses/erasure/survey';
import { markDeleted, readDeletions, type NewMarker } from '../../responses/sql/deletion-markers';
import { journalErasure } from '../../responses/sql/erasure';
import { withStagedRecordings } from '../../responses/staging';
import { finishOwnErasure } from './removal';

interface SpeakerDeletion extends SpeakerResponses {
  readonly speaker: string;
  /** A response that has been imported twice, with a restore between, counts once. */
  readonly count: number;
  readonly shared: readonly SharedRecording[];
  readonly quotations: ModelQuotations;
  /** The names of the copies of the database that are too damaged to edit. */
  readonly damagedCopies: readonly string[];
}

/** Erases a speaker, whatever has been done with their responses, and returns how many they had. */
export async function deleteSpeaker(context: Context, speaker: string): Promise<number> {
  const { project, session } = context;
  const deletion = await planDeletion(project, speaker);
  if (deletion.count === 0) {
    const deletions = await readDeletions(project.db);
    if (!deletions.has('speaker', speaker)) throw new Refusal(`The project has no speaker "${speaker}".`);
    await finishOwnErasure(project);
    context.notify('That speaker has been deleted already.');
    return 0;
  }
  requireConfirmation(context, consequencesOf(speaker, deletion));

  // A warm speech engine may still hold their audio.
  disposeOwned(session, 'engine');

  await withStagedRecordings(project, async (stage) => {
    const replacements = new Map<string, string>();
    for (const recording of deletion.shared) {
      const copy = await silencedCopy(context, recording);
      if (copy) replacements.set(recording.hash, await stage(copy));
    }
    await logged(
      context,
      (db) => commitDeletion(db, deletion, replacements),
      () => ({
        sentence: `Deleted a speaker and their ${counted(deletion.count, 'response')}`,
        details: { responses: deletion.count },
      }),
    );
  });
  await finishOwnErasure(project);
  return deletion.count;
}

async function planDeletion(project: Project, speaker: string): Promise<SpeakerDeletion> {
  const survey = await surveyProject(project);
  const responses = responsesOfSpeaker(survey, speaker);
  const tokens = responses.theirs.map(({ token }) => token);
  return {
    ...responses,
    speaker,
    count: new Set(responses.theirs.map(({ id }) => id)).size,
    shared: sharedRecordings(responses),
    quotations: await findQuotations(project, survey.soundBackups, tokens),
    damagedCopies: [...survey.damagedBackups, ...(await damagedDatabases(project.folder))],
  };
}

function consequencesOf(
  speaker: string,
  { count, shared, quotations, damagedCopies }: SpeakerDeletion,
): string[] {
  const sentences = [
    `This would delete ${counted(count, 'response')} of "${speaker}" for good.`,
    ...shared.map(describeSharing),
  ];
  if (quotations.models.length > 0) {
    sentences.push(
      `Their words would be taken out of the project's copy of ${quotations.models.join(' and ')}. Others' analyses and scores stay, but later ones may differ a little.`,
    );
  }
  if (damagedCopies.length > 0) {
    sentences.push(`What is too damaged to edit would be deleted whole: ${damagedCopies.join(', ')}.`);
  }
  return sentences;
}

/** `replacements` gives the hash of each shared recording's silenced copy. */
async function commitDeletion(
  db: Database,
  deletion: SpeakerDeletion,
  replacements: ReadonlyMap<string, string>,
): Promise<void> {
  const { speaker, theirs, others, misattributed, quotations } = deletion;
  const tokens = theirs.map(({ token }) => token);
  const recordings = [...recordingsOnlyOf(theirs, others), ...replacements.keys()];
  const markers: NewMarker[] = [
    { kind: 'speaker', value: speaker },
    ...theirs.map(({ id }): NewMarker => ({ kind: 'response', value: id })),
    ...recordings.map((hash): NewMarker => ({
      kind: 'recording',
      value: hash,
      replacement: replacements.get(hash),
    })),
    ...quotations.texts.map((text): NewMarker => ({ kind: 'text', value: text })),
  ];

  await markDeleted(db, markers, tokens);
  await applyDeletions(db);
  await journalErasure(db, { isOfSpeaker: true, tokens, misattributed, recordings });
}
