import { basename, relative } from 'node:path';
import type { Operation } from '../../app/operation';
import { databaseFaults, inspectBackups, isBlank } from '../../database/integrity';
import type { Project } from '../../database/project';
import { newestSoundBackup } from '../../database/restore';
import { causeOf } from '../../files/read';
import { readEverywhere } from '../../responses/erasure/survey';
import { listRecordingFiles, recordingCondition } from '../../responses/recordings';
import { formerStimuli, recordingsInUse, unfinishedErasures } from '../../responses/sql/erasure';
import { listRecordedResponses } from '../../responses/sql/responses';

/** Everything that is wrong with the database, its backups or the recordings, as sentences for the user. It changes nothing. */
export async function checkProject(operation: Operation): Promise<string[]> {
  const { project } = operation;
  const inDatabase = await databaseFaults(project.db).catch((error) => [
    `Cannot check the project: ${causeOf(error)}.`,
  ]);
  if (inDatabase.length > 0) return inDatabase;

  const { sound, damaged } = await inspectBackups(project.folder);
  const inContents = await contentFaults(project, sound);
  const inBackups = damaged.map(
    (name) => `The backup ${name} is damaged or empty. Delete it, and make another.`,
  );
  const inRecordings = await recordingFaults(operation);
  const strays = await strayRecordings(project, sound);
  return [...inContents, ...inBackups, ...inRecordings, ...strays];
}

async function contentFaults({ folder, db }: Project, backups: readonly string[]): Promise<string[]> {
  const erasures = await unfinishedErasures(db);
  if (erasures.length > 0) {
    return [
      'A deletion is not finished. Close every other program that has the project open, and open it again.',
    ];
  }
  const rescue = backups.length > 0 && (await isBlank(db)) ? await newestSoundBackup(folder) : null;
  return rescue === null ? [] : [`The database is empty, but the backup ${rescue} is not. Restore that one.`];
}

/** A file that only a backup names is no stray, since a restore would need it. */
async function strayRecordings(project: Project, backups: readonly string[]): Promise<string[]> {
  const files = await listRecordingFiles(project);
  const named = await readEverywhere(project, backups, async (db) => [...(await recordingsInUse(db))]);
  const known = new Set([...named, ...(await formerStimuli(project.db))]);
  // Some systems put hidden files of their own into every folder that is looked at.
  const strays = files.filter((path) => !known.has(basename(path)) && !basename(path).startsWith('.'));
  return strays.map(
    (path) =>
      `${relative(project.folder, path)} belongs to no response. Delete it, or import its response again.`,
  );
}

async function recordingFaults({ project, signal, report }: Operation): Promise<string[]> {
  const responses = await listRecordedResponses(project.db);
  const faults: string[] = [];
  for (const [done, { id, recording }] of responses.entries()) {
    signal.throwIfAborted();
    report({ label: 'Checking recordings', done, total: responses.length });
    const condition = await recordingCondition(project, recording);
    if (condition !== 'intact') {
      faults.push(
        `The recording of "${id}" is ${condition === 'damaged' ? 'damaged, or is another file' : condition}. Import it again.`,
      );
    }
  }
  return faults;
}
