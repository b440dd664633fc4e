import type { ResponseToTranscribe } from './types';

export type Revision = ResponseToTranscribe['revisions'][number];

/** Who saved it and when, and who has signed it off. */
export function describeRevision({ author, at, signedBy }: Revision): string {
  const saved = `${author ?? 'Imported'}, ${new Date(at).toLocaleString()}`;
  return signedBy.length > 0 ? `${saved}; signed off by ${signedBy.join(', ')}` : saved;
}

export function stageOf({ isFinished, signedBy }: Revision): string {
  if (signedBy.length > 0) return 'Signed off';
  return isFinished ? 'Finished' : 'Saved';
}
