import type { RatingPurpose } from '../../../core/rating/purpose';
import { formatNumber } from '../../../core/report/format';
import type { CallOutput } from '../../api/call';

type AuditEntry = CallOutput<'maintenance.audit'>[number];

interface RatingDetails {
  readonly response: string;
  readonly purpose: RatingPurpose;
  readonly supersedes: string | null;
}

/** Earmark 0.1.0 wrote rules and scores into these two sentences as JSON. The log itself is never rewritten. */
const SENTENCE_WITH_JSON = /^(Set the rules|Changed ".*" on appeal from) \{/;
const JSON_OBJECT = /\{(?:[^{}]|\{[^{}]*\})*\}/g;

/** `{"gap":2,"fluency":2.246}` reads "gap 2, fluency 2.25". */
function withoutJsonMarks(json: string): string {
  return json
    .replace(/[{}[\]"]/g, '')
    .replaceAll(':', ' ')
    .replaceAll(',', ', ')
    .replace(/\d+\.\d{3,}/g, (number) => formatNumber(Number(number)));
}

/** A rating's own sentence carries its id, which serves the export and is noise on screen. */
export function auditSentence({ kind, action, details }: AuditEntry): string {
  if (SENTENCE_WITH_JSON.test(action)) return action.replace(JSON_OBJECT, withoutJsonMarks);
  if (kind !== 'rating') return action;

  const { response, purpose, supersedes }: RatingDetails = JSON.parse(details);
  if (purpose === 'adjudication') return `${supersedes ? 'Changed the ruling on' : 'Ruled on'} ${response}`;
  const verb = supersedes ? 'Revised a rating of' : 'Rated';
  return purpose === 'live' ? `${verb} ${response}` : `${verb} ${response} (${purpose})`;
}
