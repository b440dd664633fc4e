import { expect } from 'vitest';
import { reportPage } from '../../src/core/report/page';
import { reportText } from '../../src/core/report/terminal';
import { reportSheets } from '../../src/core/report/workbook';

const COEFFICIENT =
  /^(r|humanR|disattenuatedR|spearman|icc\d|alpha\w+|gwet\w+|\w*[kK]appa|all|honest|paper)$/;
const SHARE = /^(exact|adjacent|chance|reliability|wholeReliability|balancedAccuracy|\w+Explained)$/;

function limitsOf(name) {
  if (COEFFICIENT.test(name)) return [-1, 1];
  if (SHARE.test(name)) return [0, 1];
  if (/^(prmse|r2|reduction|icc\dk)$/.test(name)) return [-Infinity, 1];
  return /^(wer|mse|needed|infit|outfit|\w+Variance)$/.test(name) ? [0, Infinity] : [-Infinity, Infinity];
}

function faultsOfStatistic(name, { value, interval, reason }) {
  if (value === null) return /^[A-Z].+\.$/.test(reason) ? [] : [`${name} has no reason`];
  const [least, most] = limitsOf(name);
  const [low, high] = interval ?? [value, value];
  const isOrdered = least <= low && low <= value && value <= high && high <= most;
  return isOrdered && (!interval || low < high) ? [] : [`${name} is ${value} (${interval})`];
}

/** Every number that is not finite, and every statistic or interval that cannot be, anywhere in the data. */
export function impossibleFigures(data, name = '') {
  if (typeof data === 'number') return Number.isFinite(data) ? [] : [`${name} is ${data}`];
  if (data === null || typeof data !== 'object') return [];
  // Its figures are differences, under the names of coefficients.
  if (name === 'gain') return impossibleFigures(Object.values(data));
  const isStatistic =
    'value' in data && ('interval' in data || 'reason' in data || Object.keys(data).length === 1);
  const own = isStatistic && name !== 'cells' ? faultsOfStatistic(name, data) : [];
  const inner = Object.entries(data).flatMap(([key, value]) =>
    impossibleFigures(value, Array.isArray(data) ? name : key),
  );
  return [...own, ...inner];
}

/** In every form that a report takes. */
export function expectSoundReport(report) {
  expect(impossibleFigures(report)).toEqual([]);
  const page = reportPage(report.title, [report]);
  for (const form of [reportText(report), page, JSON.stringify(reportSheets(report))]) {
    expect(form.match(/.{0,60}(NaN|Infinity|undefined|\[object).{0,20}/)?.[0]).toBeUndefined();
    expect(form.match(/(?<![\d.−])(−?\d+\.\d+%?) to \1(?![\d])/)?.[0]).toBeUndefined();
    expect(form).toContain(`Made on ${report.date}.`);
  }
}

export function blockIn({ sections }, title) {
  return sections.flatMap(({ blocks }) => blocks).find((block) => block.title === title);
}
