import { relevantParagraphs } from '../../../core/adaptation/topic-corpus';
import { messageOf } from '../../../core/refusal';
import type { Operation } from '../../app/operation';
import { RateLimited } from '../../network/request';
import { articleText } from './article';
import { fetchPage, type WebClient } from './fetch-page';
import { fetchWikiText, searchWiki, type WikiClient } from './mediawiki';

export interface WebSources extends Pick<WikiClient, 'wiki' | 'contact'> {
  /** Of pages to read. */
  readonly addresses: readonly string[];
  /** Searches of the wiki. Exactly these are sent, and nothing else about the test. */
  readonly queries: readonly string[];
  readonly pagesPerQuery: number;
}

/** What one file, page or search gave. */
export interface SourceText {
  readonly source: string;
  readonly text: string;
  /** A clause on why there is no text, where that is known. */
  readonly problem?: string;
}

const CONTACT_ADVICE = 'a wiki allows more to a client that gives a contact address';

/**
 * Fetches one page at a time, and keeps the paragraphs that bear on the prompts or on the queries. A page that fails
 * is recorded as that, and loses nothing else.
 */
export async function fetchWebTexts(
  { wiki, contact, addresses, queries, pagesPerQuery }: WebSources,
  promptText: string,
  { shell, signal, report }: Operation,
): Promise<SourceText[]> {
  const client = { wiki, contact, shell, signal };
  const topic = `${promptText} ${queries.join(' ')}`;
  const progress = (done: number): void =>
    report({ label: 'Fetching topic text', done, total: queries.length + addresses.length });

  const texts = await fetchSearches(client, queries, pagesPerQuery, progress);
  for (const [index, address] of addresses.entries()) {
    const url = new URL(address);
    const source = url.origin + url.pathname;
    try {
      texts.push({ source, text: await fetchPageText(client, url) });
    } catch (error) {
      texts.push(failure(source, error, client));
    }
    progress(queries.length + index + 1);
  }
  return texts.map((text) => relevantPart(text, topic));
}

/** A wiki that goes on limiting this client is asked nothing more. */
async function fetchSearches(
  client: WikiClient,
  queries: readonly string[],
  pagesPerQuery: number,
  progress: (done: number) => void,
): Promise<SourceText[]> {
  const texts: SourceText[] = [];
  const fetchedIds = new Set<number>();
  let limit: RateLimited | undefined;
  for (const [index, query] of queries.entries()) {
    const textsBefore = texts.length;
    try {
      if (limit) throw limit;
      const pages = await searchWiki(client, query, pagesPerQuery);
      if (pages.length === 0) throw new Error('it found no page');
      for (const page of pages.filter(({ pageid }) => !fetchedIds.has(pageid))) {
        const source = `${new URL(client.wiki).host}: ${page.title ?? page.pageid}`;
        texts.push({ source, text: await fetchWikiText(client, page) });
        fetchedIds.add(page.pageid);
      }
    } catch (error) {
      if (error instanceof RateLimited) limit = error;
      const part = texts.length > textsBefore ? 'The rest of the search' : 'The search';
      texts.push(failure(`${part} "${query}"`, error, client));
    }
    progress(index + 1);
  }
  return texts;
}

function failure(source: string, error: unknown, { signal, contact }: WebClient): SourceText {
  signal.throwIfAborted();
  const advice = error instanceof RateLimited && !contact ? `; ${CONTACT_ADVICE}` : '';
  return { source, text: '', problem: messageOf(error) + advice };
}

async function fetchPageText(client: WebClient, address: URL): Promise<string> {
  const { contentType, text } = await fetchPage(address, client);
  return contentType.includes('html') ? articleText(text) : text;
}

function relevantPart(fetched: SourceText, topic: string): SourceText {
  if (fetched.text.trim() === '') return fetched;
  const text = relevantParagraphs(fetched.text, topic).join('\n');
  const problem =
    text === '' ? 'no paragraph of it shares a word with the prompts or the searches' : undefined;
  return { source: fetched.source, text, problem };
}
