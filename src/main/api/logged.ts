import { transact, type Database } from '../store/database';
import { logAction } from '../store/people';
import { type Context } from './handler';

/** One write, with its line in the audit log. */
export function logged<Result>(
  { project, session }: Context,
  work: (db: Database) => Promise<Result>,
  describe: (result: Result) => string,
): Promise<Result> {
  return transact(project.db, async (db) => {
    const result = await work(db);
    await logAction(db, session.user.id, describe(result));
    return result;
  });
}
