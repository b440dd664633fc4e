import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { TABLE_KINDS } from '../../../../src/core/table-kinds';
import { readTable } from '../../../../src/main/files/tables/read';
import { exported, newApi, newProject, projectWith, scratchFolder } from '../../../support/earmark';
import { listedIds, textResponses } from '../../../support/responses';

test("users' text stays text in spreadsheets and file names", async () => {
  const ids = ['=1+1', '../up', "50%_'); DROP TABLE responses; --"];
  const { api } = await projectWith(textResponses(...ids));
  const table = join(scratchFolder(), 'transcripts.csv');
  await api.call('export.table', { kind: 'transcripts', out: table });
  expect(readFileSync(table, 'utf8')).toContain("\n'=1+1,");

  const grids = join(scratchFolder(), 'grids');
  await api.call('export.transcripts', { format: 'textgrid', out: grids });
  const other = await newProject();
  await other.api.call('import.run', { paths: [grids] });
  const imported = await listedIds(other.api);
  expect(imported.toSorted()).toEqual(ids.toSorted());
});

test('a table is the same as CSV for Excel and as a workbook', async () => {
  const { api } = await projectWith(textResponses('007', 'é'));
  const csv = join(scratchFolder(), 'table.csv');
  const xlsx = join(scratchFolder(), 'table.XLSX');
  for (const out of [csv, xlsx]) await api.call('export.table', { kind: 'transcripts', out });

  expect(readFileSync(csv, 'utf8')).toMatch(/^\uFEFFresponse_id,/);
  const fromCsv = await readTable(csv);
  const fromWorkbook = await readTable(xlsx);
  expect(fromWorkbook.delimiter).toBeNull();
  expect(fromWorkbook.rows).toEqual(fromCsv.rows);
});

test('every table of an empty project has its header', async () => {
  const { api } = await newProject();
  const out = join(scratchFolder(), 'table.csv');
  for (const kind of TABLE_KINDS) {
    await api.call('export.table', { kind, out });
    expect(readFileSync(out, 'utf8'), kind).toMatch(/^\uFEFF(response_id|speaker_id|feature|at)\b/);
  }
});

test('the catalogue of features defines each one', async () => {
  const { api } = await newProject();
  const features = await exported(api, 'feature-catalogue');
  expect(features.length).toBeGreaterThan(0);
  expect(features.filter(({ definition }) => definition === '')).toEqual([]);
});

test('a cancelled export leaves no file', async () => {
  const { api } = await projectWith(textResponses('a'));
  const out = join(scratchFolder(), 'table.csv');
  const cancelled = api.call('export.table', { kind: 'responses', out }, { signal: AbortSignal.abort() });
  await expect(cancelled).rejects.toThrow(/abort/);
  expect(existsSync(out)).toBe(false);
});

test('a report is written as a web page or as a workbook', async () => {
  const api = newApi();
  const report = { title: 'Spring', date: '2026-03-02', scope: [], findings: ['A < B'], sections: [] };
  const page = join(scratchFolder(), 'report.html');
  const workbook = join(scratchFolder(), 'report.xlsx');
  for (const out of [page, workbook]) await api.call('export.report', { report, out });

  expect(readFileSync(page, 'utf8')).toMatch(/A &(lt|#60); B/);
  const { rows } = await readTable(workbook);
  expect(rows.flatMap(({ cells }) => cells)).toContain('A < B');
});
