import type { WordOverride } from '../alignment/timeline';

interface TranscriptContent {
  readonly text: string;
  readonly overrides: readonly WordOverride[];
}

/** Whether two transcripts have the same words on the same lines, with the same times and labels set by hand. */
export function isSameTranscript(a: TranscriptContent, b: TranscriptContent): boolean {
  return plainText(a) === plainText(b) && describeOverrides(a) === describeOverrides(b);
}

/** An editor turns Windows's line ends into its own. */
function plainText({ text }: TranscriptContent): string {
  return text.replace(/\r\n?/g, '\n').trim();
}

function describeOverrides({ overrides }: TranscriptContent): string {
  const inOrder = overrides.toSorted((a, b) => a.index - b.index);
  return JSON.stringify(inOrder.map(({ index, time, label }) => [index, time?.start, time?.end, label]));
}
