import type { CallInput } from '../../api/call';
import { parseTypedList } from '../../ui/typed-lists';

type AdaptationCall = CallInput<'adaptation.run'>;

/** An adaptation as its fields hold it. */
export interface AdaptationFields {
  readonly method: AdaptationCall['method'];
  /** The confidence by which the recogniser's own output is ranked, and the best share of it that is used. */
  readonly criterion: 'ConfPerWord' | 'ConfPerSec';
  readonly share: number;
  readonly pieces: boolean;
  readonly perPrompt: boolean;
  readonly allConditions: boolean;
  /** The sources of topic text. Addresses and queries are typed one to a line. */
  readonly files: string[];
  readonly addresses: string;
  readonly queries: string;
  readonly wiki: string;
  readonly contact: string;
}

export const USUAL_ADAPTATION_FIELDS: AdaptationFields = {
  method: 'unsupervised',
  criterion: 'ConfPerWord',
  share: 0.7,
  pieces: false,
  perPrompt: false,
  allConditions: false,
  files: [],
  addresses: '',
  queries: '',
  wiki: 'https://en.wikipedia.org/w/api.php',
  contact: '',
};

/** The fields as the handler takes them. The adaptation is saved at `out`. */
export function adaptationCallInput(fields: AdaptationFields, out: string): AdaptationCall {
  const { method, allConditions, criterion, share, pieces, perPrompt, files, wiki } = fields;
  const addresses = parseTypedList(fields.addresses, '\n');
  const queries = parseTypedList(fields.queries, '\n');
  return {
    method,
    allConditions,
    out,
    settings: { criterion, share, pieces, perPrompt },
    topic: { files, wiki, addresses, queries, contact: fields.contact.trim() || undefined },
  };
}
