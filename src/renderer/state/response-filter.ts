import type { ResponseStatus } from '../../main/analysis/sql/staleness';
import { screenStore } from './screen-state';
import type { Store } from './store';

/** An empty text sets no filter. */
export interface ResponseFilterFields {
  readonly search: string;
  readonly status: ResponseStatus | '';
  readonly prompt: string;
}

export const NO_RESPONSE_FILTER: ResponseFilterFields = { search: '', status: '', prompt: '' };

/** What the list of responses is filtered by. */
export function responseFilter(): Store<ResponseFilterFields> {
  return screenStore('response filter', NO_RESPONSE_FILTER);
}
