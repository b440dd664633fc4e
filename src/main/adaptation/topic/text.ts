import { basename } from 'node:path';
import type { AdaptationCorpus } from '../../../core/adaptation/adaptation';
import { cleanSentences, proposeQueries } from '../../../core/adaptation/topic-corpus';
import { parseArpa } from '../../../core/formats/arpa';
import { Refusal } from '../../../core/refusal';
import { sum } from '../../../core/summary';
import type { Operation } from '../../app/operation';
import type { Database } from '../../database/database';
import { readText } from '../../files/text';
import { listPrompts } from '../../responses/sql/prompts';
import { builtInLists } from '../../speech/word-lists';
import { isArpaFile } from '../language-model';
import { articleText } from './article';
import { fetchWebTexts, type SourceText, type WebSources } from './web';

const SOURCE_NAME = 'topic';

/** Where text about a test's topics comes from, besides its prompts. */
export interface TopicSources extends WebSources {
  /** Text files and saved web pages, or one ARPA model. */
  readonly files: readonly string[];
  readonly encoding?: string;
}

/** How much one source gave. */
export interface TopicSourceYield {
  readonly source: string;
  /** Null for a ready model, as are the words. */
  readonly sentences: number | null;
  readonly words: number | null;
  /** A clause on why it gave nothing. */
  readonly problem?: string;
}

export interface TopicText {
  /** Null if there is no sentence. */
  readonly corpus: AdaptationCorpus | null;
  readonly yields: readonly TopicSourceYield[];
}

export function describeProblems(yields: readonly TopicSourceYield[]): string[] {
  return yields.flatMap(({ source, problem }) =>
    problem ? [`${source} could not be used: ${problem}.`] : [],
  );
}

export function countTopicSources({ files, addresses, queries }: TopicSources): number {
  return files.length + addresses.length + queries.length;
}

/** The sentences of the prompts and of the sources. It is refused if sources are given, and none has any. */
export async function gatherTopicText(operation: Operation, sources: TopicSources): Promise<TopicText> {
  const arpaPath = sources.files.find(isArpaFile);
  if (arpaPath !== undefined) {
    if (countTopicSources(sources) > 1) throw new Refusal('A ready ARPA model must be the only topic text.');
    const corpus = await readArpaSource(arpaPath, sources.encoding);
    return { corpus, yields: [{ source: basename(arpaPath), sentences: null, words: null }] };
  }

  const prompts = await openPrompts(operation.project.db);
  const fileTexts = await Promise.all(sources.files.map((path) => readTopicFile(path, sources.encoding)));
  const allPromptText = prompts.map(({ text }) => text).join(' ');
  const webTexts = await fetchWebTexts(sources, allPromptText, operation);
  const texts = [...fileTexts, ...webTexts];
  const yields = texts.map(yieldOf);
  if (yields.length > 0 && yields.every(({ sentences }) => sentences === 0)) {
    throw new Refusal(['No topic text could be read.', ...describeProblems(yields)].join(' '));
  }

  const promptSentences = prompts.flatMap(({ id, text }) =>
    cleanSentences([text]).map((words) => ({ words, prompt: id })),
  );
  const otherSentences = cleanSentences(texts.map(({ text }) => text)).map((words) => ({
    words,
    prompt: null,
  }));
  const sentences = [...promptSentences, ...otherSentences];
  if (promptSentences.length > 0) {
    yields.unshift(yieldOf({ source: 'The prompts', text: prompts.map(({ text }) => text).join('\n') }));
  }
  return { corpus: sentences.length > 0 ? { name: SOURCE_NAME, sentences } : null, yields };
}

function yieldOf({ source, text, problem }: SourceText): TopicSourceYield {
  const sentences = cleanSentences([text]);
  const words = sum(sentences.map((sentence) => sentence.split(' ').length));
  if (sentences.length > 0) return { source, sentences: sentences.length, words };
  const cause = text.trim() === '' ? 'it holds no text' : 'it holds no running text, only numbers or signs';
  return { source, sentences: 0, words, problem: problem ?? cause };
}

/** Web searches for the prompts' topics, for the user to see and edit. Nothing is sent. */
export async function proposeTopicQueries({ project, shell }: Operation): Promise<string[]> {
  const prompts = await openPrompts(project.db);
  return prompts.flatMap(({ text }) => proposeQueries(text, builtInLists(shell.appFolder).spoken));
}

/** Prompts that are read aloud are left out: a response is never recognised with its own text. */
async function openPrompts(db: Database): Promise<{ id: string; text: string }[]> {
  const prompts = await listPrompts(db);
  return prompts
    .filter(({ task_type }) => task_type !== 'read-aloud')
    .map(({ id, text, stimulus_text }) => ({ id, text: `${text ?? ''}\n${stimulus_text ?? ''}`.trim() }));
}

async function readArpaSource(path: string, encoding?: string): Promise<AdaptationCorpus> {
  const content = await readText(path, encoding);
  // A damaged model is refused now, under its own name, and not when a response is first recognised with it.
  parseArpa(path, content);
  // The search looks words up in lower case.
  const arpa = content.replace(/\p{Lu}+/gu, (letters) => letters.toLowerCase());
  return { name: SOURCE_NAME, sentences: [], arpa };
}

async function readTopicFile(path: string, encoding?: string): Promise<SourceText> {
  const text = await readText(path, encoding);
  const isWebPage = /\.x?html?$/i.test(path);
  return { source: basename(path), text: isWebPage ? await articleText(text) : text };
}
