import { Refusal } from '../../../core/refusal';
import type { Database } from '../../database/database';
import { transcriptionQueue } from '../../transcripts/sql/queue';
import { requirePerson } from '../setup/people';
import { addAssignments, lastQueuePosition } from '../sql/assignments';
import { ensurePeople } from '../sql/people';
import { assignmentByStaff } from './queue';

/**
 * Of the recordings that no annotator has yet, assigns those of which the recogniser is least sure. Returns
 * how many.
 */
export async function assignTranscription(db: Database, annotator: string, count: number): Promise<number> {
  await ensurePeople(db, [annotator], 'annotator');
  const { role } = await requirePerson(db, annotator);
  if (role === 'rater') {
    throw new Refusal(`${annotator} is a rater, and cannot open transcripts. Choose an annotator.`);
  }
  const unassigned = await transcriptionQueue(db, 'confidence', { person: '', limit: count });
  const lastPosition = await lastQueuePosition(db);
  const assignments = unassigned.map(({ key }, index) =>
    assignmentByStaff(annotator, 'transcription', key, lastPosition + 1 + index),
  );
  await addAssignments(db, assignments);
  return assignments.length;
}
