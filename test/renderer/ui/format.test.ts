import { expect, test } from 'vitest';
import { formatBackupTime, formatDateAndTime, formatClock } from '../../../src/renderer/ui/format';

test.each([
  { seconds: 5, decimals: 0, text: '0:05' },
  { seconds: 65.34, decimals: 1, text: '1:05.3' },
  { seconds: 59.7, decimals: 0, text: '1:00' },
  { seconds: 59.96, decimals: 1, text: '1:00.0' },
])('$seconds s is shown as $text', ({ seconds, decimals, text }) => {
  expect(formatClock(seconds, decimals)).toBe(text);
});

test("a backup's name is read as a time in UTC", () => {
  const time = new Date(Date.UTC(2026, 4, 17, 9, 30, 5));
  expect(formatBackupTime('2026-05-17T09-30-05-123Z.sqlite')).toBe(formatDateAndTime(time.toISOString()));
});
