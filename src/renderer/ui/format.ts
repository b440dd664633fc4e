const BYTES_PER_MEGABYTE = 1e6;

/** Minutes and seconds, as in `1:05` or, with one decimal, `1:05.3`. */
export function formatClock(seconds: number, decimals = 0): string {
  // Rounding comes first, so that 59.7 s is 1:00 and not 0:60.
  const rounded = Number(seconds.toFixed(decimals));
  const minutes = Math.floor(rounded / 60);
  const rest = (rounded % 60).toFixed(decimals);
  const width = decimals > 0 ? '00.'.length + decimals : '00'.length;
  return `${minutes}:${rest.padStart(width, '0')}`;
}

/** A backup is named after its time in UTC, with hyphens for the signs that a file name cannot hold. */
export function formatBackupTime(backupName: string): string {
  const isoTime = backupName.replace(/T(\d+)-(\d+)-(\d+).*/, 'T$1:$2:$3Z');
  return formatDateAndTime(isoTime);
}

/** The month is in letters, since 1/4 is a different day in different countries. */
export function formatDateAndTime(isoTime: string): string {
  return new Date(isoTime).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'medium' });
}

export function wholeMegabytes(bytes: number): number {
  return Math.round(bytes / BYTES_PER_MEGABYTE);
}

/** The parts of a title that are there, with dots between them. */
export function joinWithDots(parts: readonly (string | null | undefined)[]): string {
  return parts.filter(Boolean).join(' · ');
}
