import type { ResolutionStatus } from '../../../core/rating/resolution';
import type { Tone } from '../../ui/tones';

/** How far a response is from its final score, as the user reads it. In the order in which they are counted. */
export const RESULT_STATUSES: Readonly<Record<ResolutionStatus, { text: string; tone: Tone }>> = {
  final: { text: 'final', tone: 'good' },
  'not-scorable': { text: 'cannot be scored', tone: 'danger' },
  'needs-adjudication': { text: 'to adjudicate', tone: 'warning' },
  'needs-third': { text: 'awaiting a third rating', tone: 'warning' },
  waiting: { text: 'waiting for a rater', tone: 'accent' },
  unrated: { text: 'not assigned', tone: 'neutral' },
};
