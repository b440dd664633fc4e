import { align } from '../../../core/alignment/align';
import type { Timeline, WordOverride } from '../../../core/alignment/timeline';
import { tokenize } from '../../../core/text/tokens';
import { withPronunciations } from '../lexicons';
import { encodeAudio } from './encoded-audio';
import type { SpeechResources } from './resources';

export interface SoundAlignmentRequest {
  readonly samples: Float32Array;
  readonly sampleRate: number;
  readonly text: string;
  readonly overrides: readonly WordOverride[];
}

/** Only times a person's text. Nothing is recognised or scored, so a few seconds of audio take a moment. */
export async function alignSound(
  resources: SpeechResources,
  { samples, sampleRate, text, overrides }: SoundAlignmentRequest,
): Promise<Timeline> {
  const audio = await encodeAudio(resources, { samples, sampleRate });
  const lexicon = await resources.lexicon();
  return align(audio, withPronunciations(lexicon, tokenize(text), overrides), 'corrected');
}
