import { align } from '../../../core/alignment/align';
import type { Timeline, WordOverride } from '../../../core/alignment/timeline';
import { tokenize } from '../../../core/text/tokens';
import { loadClip, type Clip } from '../audio/load';
import { withPronunciations } from '../lexicons';
import { encodeAudio } from './encoded-audio';
import type { SpeechResources } from './resources';

export interface ClipAlignmentRequest {
  readonly clip: Clip;
  readonly text: string;
  readonly overrides: readonly WordOverride[];
}

/** Only times a person's text. Nothing is recognised or scored, so a few seconds of audio take a moment. */
export async function alignClip(
  resources: SpeechResources,
  { clip, text, overrides }: ClipAlignmentRequest,
): Promise<Timeline> {
  const audio = await encodeAudio(resources, await loadClip(clip));
  const lexicon = await resources.lexicon();
  return align(audio, withPronunciations(lexicon, tokenize(text), overrides), 'corrected');
}
