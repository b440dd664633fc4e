import type { ResponseStatus } from '../../../main/analysis/sql/staleness';
import type { Tone } from '../../ui/tones';

/** How far the analysis of a response has got, as the user reads it. */
export const ANALYSIS_STATUSES: Readonly<Record<ResponseStatus, { text: string; tone: Tone }>> = {
  analyzed: { text: 'Analysed', tone: 'good' },
  unscorable: { text: 'Unscorable', tone: 'warning' },
  failed: { text: 'Failed', tone: 'danger' },
  pending: { text: 'Pending', tone: 'neutral' },
};

export const ANALYSIS_STATUS_NAMES = Object.keys(ANALYSIS_STATUSES) as ResponseStatus[];
