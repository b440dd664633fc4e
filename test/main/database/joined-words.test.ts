import { expect, test } from 'vitest';
import partJoinedWords from '../../../src/main/database/migrations/007-joined-words';
import { openProject } from '../../../src/main/database/project';
import { projectWith } from '../../support/earmark';

test('times that were set by hand stay with their words when joined words are parted', async () => {
  const { folder } = await projectWith([{ response_id: 'a', transcript: 'my town—the old one' }]);
  const { db } = await openProject(folder);
  const time = { start: 1, end: 2 };
  const before = [0, 1, 2].map((index) => ({ index, time, label: 'read' }));
  await db
    .updateTable('transcript_revisions')
    .set({ overrides: JSON.stringify(before) })
    .execute();

  await partJoinedWords(db);
  const { overrides } = await db.selectFrom('transcript_revisions').selectAll().executeTakeFirstOrThrow();
  await db.destroy();
  expect(JSON.parse(overrides)).toEqual([
    { index: 0, time, label: 'read' },
    { index: 1, label: 'read' },
    { index: 3, time, label: 'read' },
  ]);
});
