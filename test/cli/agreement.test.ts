import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readTable } from '../../src/main/files/tables/read';
import { earmark, expectNumbers, fileWith, scratchFolder, tableWith } from '../support/earmark';

/** The command's figures for a table with these columns, of which `A` and `B` are raters. */
function agreementOf(columns, ...options) {
  const names = Object.keys(columns);
  const rows = columns.A.map((_, index) =>
    Object.fromEntries(names.map((name) => [name, columns[name][index]])),
  );
  const raters = names.filter((name) => name === 'A' || name === 'B');
  const { stdout } = earmark('agreement', tableWith(rows), '--raters', raters.join(), ...options, '--json');
  return JSON.parse(stdout);
}

function pairOf(columns) {
  return agreementOf(columns).pairs[0];
}

test('when both raters give one score throughout, kappa is undefined and says why', () => {
  const { exact, kappa } = pairOf({ A: [3, 3, 3, 3, 3], B: [3, 3, 3, 3, 3] });
  expect(exact.value).toBe(1);
  expect(kappa).toEqual({ value: null, reason: expect.stringMatching(/same/) });
});

test('an unused scale point keeps its place', () => {
  const { quadraticKappa, table } = pairOf({ A: [1, 1, 2, 2, 4, 4], B: [1, 2, 2, 4, 4, 2] });
  expect(quadraticKappa.value).toBeCloseTo(0.4706, 4);
  expect(table.points).toEqual([1, 2, 3, 4]);
  expect(table.counts[2]).toEqual([0, 0, 0, 0]);
});

test('a blank rating is left out, and counted', () => {
  const pair = pairOf({ A: [1, 2, 3, 3, 1], B: [1, 2, 3, 2, null] });
  expectNumbers(pair, { n: 4, excluded: 1, kappa: 0.6364 }, 1e-4);
});

test('half points are not rounded', () => {
  const pair = pairOf({ A: [2, 2.5, 3, 3.5], B: [2.5, 2.5, 3, 4] });
  expectNumbers(pair, { exact: 0.5, kappa: 0.3846, quadraticKappa: 0.8333 }, 1e-4);
});

test('without second ratings beside machine scores, only PRMSE is unavailable', () => {
  const columns = {
    A: [1, 2, 3, 4, 2, 3],
    B: [null, null, null, null, 2, 4],
    M: [1.2, 2.1, 2.8, 4.2, null, null],
  };
  const { machine, pairs } = agreementOf(columns, '--machine', 'M');
  expect(machine.prmse).toEqual({ value: null, reason: expect.stringMatching(/two ratings/) });
  expect(machine.n).toBe(4);
  expect(machine.r.value).toBeGreaterThan(0.9);
  expect(pairs[0].n).toBe(2);
});

test("a group's differences use the whole table's spread", () => {
  const columns = { A: [1, 2, 3, 4, 2, 3], M: [1, 2, 3, 4, 3, 4], G: [...'xxxxyy'] };
  const { machine } = agreementOf(columns, '--machine', 'M', '--group', 'G', '--smallest-group', '2');
  expectNumbers(machine.groups[1], { group: 'y', n: 2, smd: 0.9535, dsm: 0.5703 }, 1e-4);
});

test("RSMTool's tables load as they are, and a score of 0 counts", () => {
  const table = fileWith('scores.csv', 'spkitemid,sc1,sc2\na,0,0\nb,1,2\nc,2,2\n');
  const { stdout } = earmark('agreement', table, '--json');
  expect(JSON.parse(stdout).pairs[0]).toMatchObject({ a: 'sc1', b: 'sc2', n: 3 });
});

test("in reports, users' text stays text", async () => {
  const raters = '<script>x</script>,=1+1';
  const table = fileWith('t.csv', `${raters}\n1,2\n2,2\n3,4\n`);
  const page = join(scratchFolder(), 'report.html');
  const workbook = join(scratchFolder(), 'report.xlsx');
  const { stdout } = earmark('agreement', table, '--raters', raters, '--report', page, workbook);
  expect(stdout).toMatch(/Quadratic kappa/);

  const html = readFileSync(page, 'utf8');
  expect(html).toMatch(/&#60;script&#62;/);
  expect(html).not.toMatch(/<script/);

  const sheet = await readTable(workbook, { expected: ['Raters'], sheets: ['1 Between raters'] });
  expect(sheet.rows[0].cells[0]).toBe('<script>x</script> and =1+1');
});

test.each([
  { options: ['--raters', 'A,C'], status: 1, message: /line 1: no column is named C/ },
  { options: ['--raters', 'A,B', '--scale', '1:2'], status: 1, message: /line 3: B is 3/ },
  { options: ['--raters', 'A,B', '--scale', 'one'], status: 2, message: /MIN:MAX/ },
  { options: ['--nonsense'], status: 2, message: /unknown option/ },
])('$options ends with status $status', ({ options, status, message }) => {
  const result = earmark('agreement', fileWith('t.csv', 'A,B\n1,2\n2,3\n'), ...options);
  expect(result.status).toBe(status);
  expect(result.stdout).toBe('');
  expect(result.stderr).toMatch(message);
});
