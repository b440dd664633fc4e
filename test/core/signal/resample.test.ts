import fc from 'fast-check';
import { expect, test } from 'vitest';
import { peakAmplitude } from '../../../src/core/signal/levels';
import { concatenated } from '../../../src/core/matrix';
import { createResampler, resample } from '../../../src/core/signal/resample';
import { largestDifference, tone } from '../../support/signals';

const withoutEnds = (samples) => samples.subarray(200, -200);

test.each([8000, 11_025, 22_051, 44_100, 48_000])(
  'a tone at %i Hz keeps its level and phase',
  (sampleRate) => {
    const resampled = resample(tone(1000, 1, { sampleRate }), sampleRate, 16_000);
    expect(resampled).toHaveLength(16_000);
    expect(largestDifference(withoutEnds(resampled), withoutEnds(tone(1000, 1)))).toBeLessThan(1e-3);
  },
);

test('a tone above the new Nyquist frequency is removed, not aliased', () => {
  const resampled = resample(tone(10_000, 0.2, { sampleRate: 48_000 }), 48_000, 16_000);
  expect(peakAmplitude(withoutEnds(resampled))).toBeLessThan(1e-3);
});

test('a signal gives the same result wherever it is cut into blocks', () => {
  const signal = Float32Array.from({ length: 3000 }, (_, index) => Math.sin(index * index));
  const rate = fc.constantFrom(8000, 11_025, 16_000, 44_100, 44_101, 48_000);
  const holds = (fromRate, toRate, cuts) => {
    const ends = [...cuts.toSorted((a, b) => a - b), signal.length];
    const resampler = createResampler(fromRate, toRate);
    const parts = ends.map((end, index) => resampler.push(signal.subarray(ends[index - 1] ?? 0, end)));
    expect(concatenated([...parts, resampler.finish()])).toEqual(resample(signal, fromRate, toRate));
  };
  fc.assert(fc.property(rate, rate, fc.array(fc.nat(signal.length)), holds), { seed: 1, numRuns: 40 });
});
