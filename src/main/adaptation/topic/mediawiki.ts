import { articleText } from './article';
import { fetchPage, type WebClient } from './fetch-page';

export interface WikiPage {
  readonly pageid: number;
  readonly title?: string;
}

export interface WikiClient extends WebClient {
  /** The address of a MediaWiki's `api.php`. */
  readonly wiki: string;
}

type QueryParameters = Record<string, string>;

interface QueryAnswer {
  readonly error?: { readonly info: string };
  /** What to add to the same request to get the next results. */
  readonly continue?: QueryParameters;
  readonly parse?: { readonly text?: string };
  readonly query?: {
    readonly search?: readonly WikiPage[];
    readonly pages?: readonly { readonly extract?: string }[];
  };
}

/** The pages that best match a query. A wiki may give them in several parts. */
export async function searchWiki(client: WikiClient, query: string, count: number): Promise<WikiPage[]> {
  const pages: WikiPage[] = [];
  let continuation: QueryParameters = {};
  while (pages.length < count) {
    const answer = await askWiki(client, {
      action: 'query',
      list: 'search',
      srsearch: query,
      srprop: '',
      srlimit: String(count - pages.length),
      ...continuation,
    });
    const results = answer.query?.search ?? [];
    pages.push(...results);
    if (results.length === 0 || !answer.continue) break;
    continuation = answer.continue;
  }
  return pages;
}

/** A page as plain text. The API gives the whole text of only one page in a request. */
export async function fetchWikiText(client: WikiClient, { pageid }: WikiPage): Promise<string> {
  const answer = await askWiki(client, {
    action: 'query',
    prop: 'extracts',
    explaintext: '1',
    exsectionformat: 'plain',
    pageids: String(pageid),
  });
  const extract = answer.query?.pages?.[0]?.extract;
  if (extract !== undefined) return extract;

  // Extracts come from an extension, TextExtracts. Every MediaWiki can give a page's HTML.
  const { parse } = await askWiki(client, { action: 'parse', prop: 'text', pageid: String(pageid) });
  return articleText(parse?.text ?? '');
}

async function askWiki(client: WikiClient, parameters: QueryParameters): Promise<QueryAnswer> {
  const address = new URL(client.wiki);
  address.search = String(new URLSearchParams({ format: 'json', formatversion: '2', ...parameters }));

  const { contentType, text } = await fetchPage(address, client);
  if (!contentType.includes('json')) {
    throw new Error(`${address.host} is not the api.php of a MediaWiki, or the network wants you to sign in`);
  }
  let answer: QueryAnswer;
  try {
    answer = JSON.parse(text);
  } catch (cause) {
    throw new Error(`the answer of ${address.host} was cut short`, { cause });
  }
  if (answer.error) throw new Error(`${address.host} refused: ${answer.error.info}`);
  return answer;
}
