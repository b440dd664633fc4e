/** Adaptations hold the transcripts that they were made from, and so do scoring models of version 1. */
import type { Database } from '../../database/database';
import type { Project } from '../../database/project';
import type { Deletions } from '../sql/deletion-markers';
import { rewriteStoredModel, storedModelContents, transcriptsOf } from '../sql/erasure';
import { readEverywhere } from './survey';

/** The places where either kind of file holds them. */
interface TextHolder {
  corpus?: { words: string[] }[];
  sources?: { sentences: { words: string }[] }[];
  adapter?: { texts: string[] } | null;
}

export interface ModelQuotations {
  /** The names of the models that hold any. */
  readonly models: string[];
  readonly texts: string[];
}

/**
 * A model does not say whose a text is, and the transcript may have been corrected or recognised afresh since. A
 * judgement: the closest text is the same response if this share of their words is common to both.
 */
const LEAST_OVERLAP = 0.7;

/** The texts in the stored models that are these responses' transcripts. A passage that is read aloud is nobody's. */
export async function findQuotations(
  project: Project,
  backups: readonly string[],
  tokens: readonly string[],
): Promise<ModelQuotations> {
  const transcripts = await readEverywhere(project, backups, (db) => transcriptsOf(db, tokens));
  const passages = new Set(transcripts.map(({ passage }) => wordsIn(passage ?? '').join(' ')));
  const stored = await readEverywhere(project, backups, storedModelContents);

  const quotations: ModelQuotations = { models: [], texts: [] };
  for (const { name, content } of new Map(stored.map((model) => [model.id, model])).values()) {
    const closest = textListsOf(JSON.parse(content)).flatMap((texts) =>
      closestTexts(
        texts,
        transcripts.map(({ text }) => text),
      ),
    );
    const quoted = closest.filter((text) => !passages.has(wordsIn(text).join(' ')));
    if (quoted.length > 0) quotations.models.push(name);
    quotations.texts.push(...quoted);
  }
  return quotations;
}

export async function deleteQuotations(db: Database, deletions: Deletions): Promise<void> {
  const stays = (text: string): boolean => !deletions.has('text', text);
  for (const { id, content } of await storedModelContents(db)) {
    const model: TextHolder = JSON.parse(content);
    if (textListsOf(model).flat().every(stays)) continue;

    model.corpus &&= model.corpus.filter(({ words }) => stays(words.join(' ')));
    for (const source of model.sources ?? []) {
      source.sentences = source.sentences.filter(({ words }) => stays(words));
    }
    if (model.adapter) model.adapter.texts = model.adapter.texts.filter(stays);
    // The file's checksum was of the whole model.
    await rewriteStoredModel(db, id, JSON.stringify({ ...model, checksum: undefined }));
  }
}

function textListsOf({ corpus = [], sources = [], adapter }: TextHolder): string[][] {
  return [
    corpus.map(({ words }) => words.join(' ')),
    ...sources.map(({ sentences }) => sentences.map(({ words }) => words)),
    adapter?.texts ?? [],
  ];
}

function closestTexts(texts: readonly string[], transcripts: readonly string[]): string[] {
  const vocabularies = texts.map((text) => new Set(wordsIn(text)));
  return transcripts.flatMap((transcript) => {
    const own = new Set(wordsIn(transcript));
    const overlaps = vocabularies.map((vocabulary) => diceOverlap(own, vocabulary));
    const greatest = overlaps.reduce((most, overlap) => Math.max(most, overlap), 0);
    return greatest >= LEAST_OVERLAP ? [texts[overlaps.indexOf(greatest)]] : [];
  });
}

function diceOverlap(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  const shared = [...a].filter((word) => b.has(word)).length;
  return shared === 0 ? 0 : (2 * shared) / (a.size + b.size);
}

function wordsIn(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{N}']+/gu) ?? [];
}
