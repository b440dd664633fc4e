const DISK_FULL = 'the disk is full. Make room on it, and try again';
const DAMAGED = 'its database is damaged. Restore a backup';
const IN_USE = 'another program is using it. Close that program, or wait, and try again';
const DISK_FAULT = 'the disk does not answer. See that it is connected and has room, and try again';

/** By the codes of Node and of SQLite. */
const CAUSES_BY_CODE: Readonly<Record<string, string>> = {
  ENOENT: 'there is no such file',
  ENOTDIR: 'there is no such file',
  EACCES: 'you have no permission',
  EPERM: 'you have no permission',
  EEXIST: 'a file of that name is in the way',
  EISDIR: 'it is a folder',
  ELOOP: 'it is a link that leads back to itself',
  ENAMETOOLONG: 'its name is too long',
  EROFS: 'the disk is read-only',
  EBUSY: IN_USE,
  EIO: DISK_FAULT,
  ENOSPC: DISK_FULL,
  EDQUOT: DISK_FULL,
  SQLITE_FULL: DISK_FULL,
  SQLITE_IOERR: DISK_FAULT,
  SQLITE_CORRUPT: DAMAGED,
  SQLITE_NOTADB: DAMAGED,
  SQLITE_BUSY: 'another window or command is writing to the project. Wait for it, and try again',
  SQLITE_CANTOPEN: "the project's folder cannot be reached. See that its disk is connected",
  SQLITE_READONLY: 'its folder is read-only. Copy it to a place where you can write',
  SQLITE_CONSTRAINT: 'it does not fit what the project holds now. Look at it afresh, and try again',
};

/** What JSON and a schema throw when what was stored is not as it was written. */
const PARSING_ERRORS = ['SyntaxError', 'ZodError'];

/** Why a file or a database could not be used, in words that can follow a colon. Null for any other failure. */
export function knownCauseOf(error: unknown): string | null {
  if (!(error instanceof Error)) return null;
  if (PARSING_ERRORS.includes(error.name)) {
    return 'something that was stored is damaged. Check the project, and restore a backup if need be';
  }

  const code = String((error as NodeJS.ErrnoException).code);
  const isOfDatabase = code.startsWith('SQLITE_');
  return CAUSES_BY_CODE[code] ?? (isOfDatabase ? "the project's database failed. Check the project" : null);
}
