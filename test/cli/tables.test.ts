import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { APP_FOLDER, earmark, fileWith } from '../support/earmark';
import { csv, projectOfThree } from '../support/tables';

test('the plan that the manual shows is what a dry run prints, and that makes no project', () => {
  const manual = readFileSync(join(APP_FOLDER, 'docs', 'formats.md'), 'utf8');
  const [, table, plan] = /```csv\n(.*?)```.*?```text\n(.*?)```/s.exec(manual);
  const path = fileWith('spring.csv', table);
  const project = join(dirname(path), 'Exam');

  const { stdout } = earmark('import', project, path, '--dry-run');
  expect(stdout.replace(path, 'spring.csv')).toBe(plan);
  expect(existsSync(project)).toBe(false);
});

test('flags state the plan, which is printed apart from the JSON', () => {
  const path = csv('"Kim, senior",Lee,booth', 'weak,weak,1', 'good,none,2', 'good,good,1');
  const flags = ['--column', 'Kim, senior=rater,Lee=rater', '--column', 'booth=ignore'];
  const { stdout, stderr } = earmark(
    'agreement',
    path,
    ...flags,
    '--levels',
    'weak,good',
    '--not-scored',
    'none',
    '--json',
  );

  expect(JSON.parse(stdout).pairs[0]).toMatchObject({ a: 'Kim, senior', b: 'Lee', n: 2 });
  expect(stderr).toMatch(/as rater: Kim, senior, Lee\n {2}left out \(by your choice\): booth/);
});

test('word errors print the plans of both tables', () => {
  const reference = csv('clip,said,mood', 'a,one two,calm');
  const hypothesis = csv('response_id,text', 'a,one');
  const { stderr, status } = earmark('wer', reference, hypothesis, '--column', 'said=text');

  expect(status).toBe(0);
  expect(stderr).toMatch(/read as references.*as text: said.*left out .*: mood.*read as hypotheses/s);
});

test('a column with no role is wrong usage', () => {
  const path = csv('A,B', '1,2');
  expect(earmark('agreement', path, '--column', 'A').status).toBe(2);
});

test("a mistyped name after --by adds nobody to the project's staff", async () => {
  const { api, folder, importFile } = await projectOfThree();
  await importFile(csv('response_id,rater1,rater2', 'r1,1,4', 'r2,4,1'));
  const ruleBy = (name) => earmark('round', 'adjudicate', folder, 'r1', '--by', name, '--scores', 'score=3');

  expect(ruleBy('Maria').status).toBe(0);
  for (const name of ['Mraia', 'maria', 'Mari']) {
    expect(ruleBy(name).stderr).toMatch(`"Maria" on its staff, but no "${name}"`);
  }
  const { people } = await api.call('session.state', {});
  expect(people.filter(({ role }) => role === 'staff')).toEqual([{ id: 'Maria', role: 'staff' }]);
});
