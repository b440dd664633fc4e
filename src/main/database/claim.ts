/**
 * SQLite's write-ahead log is kept in order through shared memory, so two computers that open one database damage it.
 * Where others can reach a project, each connection therefore leaves a file beside the database that names its computer.
 */
import { randomBytes } from 'node:crypto';
import { readdir, rm, writeFile } from 'node:fs/promises';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { Refusal } from '../../core/refusal';
import { isRunning } from '../files/partial';
import { DATABASE_FILE } from '../files/project-layout';
import type { FolderSharing } from '../files/shared-folders';

interface Claim {
  readonly fileName: string;
  readonly host: string;
  readonly processId: number;
}

export type ReleaseClaim = () => Promise<void>;

const CLAIM_NAME = /\.in-use-on-(?<host>.+)\.(?<process>\d+)-[0-9a-f]{6}$/;
/** Without its domain, which changes with the network that a laptop is on. */
const THIS_HOST = hostname()
  .split('.')[0]
  .replace(/[^\w-]/g, '_');

/** Refuses a project that another computer has open. The claim is made first, so that of two at once, neither gets in. */
export async function claimProject(folder: string, sharing: FolderSharing): Promise<ReleaseClaim> {
  const ownName = `${DATABASE_FILE}.in-use-on-${THIS_HOST}.${process.pid}-${randomBytes(3).toString('hex')}`;
  const release = (): Promise<void> => rm(join(folder, ownName), { force: true });
  if (sharing !== 'local') await writeFile(join(folder, ownName), '');

  try {
    const names = await readdir(folder);
    const claims = names.filter((name) => name !== ownName).flatMap(claimIn);
    const foreign = claims.find(({ host }) => host !== THIS_HOST);
    if (foreign) throw openElsewhere(folder, foreign);
    // The server of a share sees it as a local disk, and so makes no claim. Its log gives it away.
    if (sharing === 'network' && claims.length === 0 && names.includes(`${DATABASE_FILE}-wal`)) {
      throw new Refusal(
        'it is open on another computer, or was not closed there. Close it there, or open and close it there once',
      );
    }

    const abandoned = claims.filter(({ processId }) => !isRunning(processId));
    for (const { fileName } of abandoned) await rm(join(folder, fileName), { force: true });
  } catch (error) {
    await release();
    throw error;
  }
  return release;
}

function claimIn(fileName: string): Claim[] {
  const parts = CLAIM_NAME.exec(fileName)?.groups;
  return parts ? [{ fileName, host: parts.host, processId: Number(parts.process) }] : [];
}

/** A claim never lapses by itself, since its computer may only be asleep. */
function openElsewhere(folder: string, { host, fileName }: Claim): Refusal {
  return new Refusal(
    `it is open on the computer ${host}, and only one computer can use it at a time. Close it there. ` +
      `If Earmark is not running there, delete the file ${join(folder, fileName)}`,
  );
}
