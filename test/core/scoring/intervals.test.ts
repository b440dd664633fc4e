import { expect, test } from 'vitest';
import { conformalMargins, predictionInterval, uncertaintyOf } from '../../../src/core/scoring/intervals';

test('the margin of n errors is the one of rank ⌈0.9 (n + 1)⌉', () => {
  const results = Array.from({ length: 20 }, (_, index) => ({ machine: 0, human: index + 1 }));
  expect(conformalMargins(results)).toMatchObject([{ upTo: 0, reach: 19 }]);
});

test('each band of scores has its own margin', () => {
  const results = Array.from({ length: 300 }, (_, machine) => ({
    machine,
    human: machine + (machine < 150 ? 4 : 1),
  }));
  expect(conformalMargins(results)).toMatchObject([
    { upTo: 149.5, reach: 4 },
    { upTo: 299, reach: 1 },
  ]);
});

test("an interval takes its band's margin, and stays within the scale", () => {
  const scale = { min: 1, max: 5, step: 1 };
  const margins = [
    { upTo: 3, reach: 1 },
    { upTo: 4, reach: 0.5 },
  ];
  expect(predictionInterval(1.5, margins, scale)).toEqual({ low: 1, high: 2.5 });
  expect(predictionInterval(4.75, margins, scale)).toEqual({ low: 4.25, high: 5 });
});

test('an interval widens as speech gets shorter or less clear, unless its model is from before that', () => {
  const scale = { min: -99, max: 99, step: 1 };
  const long = { numwds: 120, confidence: 0.95 };
  const margins = conformalMargins([{ machine: 0, human: 1, uncertainty: uncertaintyOf(long) }]);
  const reachOf = (features, some = margins) =>
    predictionInterval(0, some, scale, uncertaintyOf(features)).high;

  expect(reachOf(long)).toBeCloseTo(1, 9);
  expect(reachOf({ ...long, numwds: 6 })).toBeGreaterThan(1.5);
  expect(reachOf({ ...long, confidence: 0.4 })).toBeGreaterThan(1.1);
  expect(reachOf({ numwds: 6 }, [{ upTo: 0, reach: 1 }])).toBe(1);
});
