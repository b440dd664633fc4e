import { groupBy } from '../../../core/collections';
import { sentenceKey } from '../../../core/passages/sentences';
import type { SelectionInput } from '../../../core/passages/study';
import { joinTexts } from '../../../core/passages/utterances';
import type { RatedExample } from '../../../core/scoring/example';
import { mean } from '../../../core/summary';
import type { Operation } from '../../app/operation';
import { compute } from '../../compute/compute';
import type { ComputeTasks } from '../../compute/tasks';
import type { Database } from '../../database/database';
import { readSetting } from '../../database/settings';
import { toCsv } from '../../files/tables/write';
import { toCheckedJson } from '../../files/versioned';
import { writeAtomically } from '../../files/write';
import { readRatedExamples, requireTraitScale } from '../../scoring/rated-examples';
import { ANALYSIS_SETTINGS } from '../settings';
import { comparisonsOf } from '../sql/comparisons';
import { readingsByPassage } from './readings';

/** Any comparison of a passage holds the texts of its sentences, so only its first few readings are searched for one. */
const READINGS_SEARCHED = 20;

type SelectionResult = Awaited<ReturnType<ComputeTasks['studySelection']>>;

interface SelectionRequest {
  /** Without it, the rubric's first. */
  readonly trait?: string;
  /** The share of the sentences that the shorter form keeps. */
  readonly formShare: number;
  /** Where to write the scoring model. */
  readonly out?: string;
  /** Where to write the shorter form, as a table of prompts. */
  readonly formOut?: string;
}

/** Finds the sentences whose distances from the standard reading best follow the ratings of one trait. */
export async function studySentenceSelection(
  operation: Operation,
  request: SelectionRequest,
): Promise<Omit<SelectionResult, 'model' | 'form'>> {
  const { db } = operation.project;
  const { examples, ratings } = await readRatedExamples(operation, 'best');
  const trait = request.trait ?? Object.keys(ratings.scales)[0];
  const scale = requireTraitScale(ratings, trait);
  const texts = await sentenceTexts(db);
  const { language } = await readSetting(db, ANALYSIS_SETTINGS);

  const { model, form, ...study } = await compute(operation, 'studySelection', {
    readers: ratedReaders(examples, trait),
    texts,
    trait,
    scale,
    language,
    formShare: request.formShare,
  });

  if (request.out !== undefined) await writeAtomically(request.out, toCheckedJson(model));
  if (request.formOut !== undefined) await writeAtomically(request.formOut, promptTable(form));
  return study;
}

/** A reader's score is the mean over their readings that are both compared and rated. */
function ratedReaders(examples: readonly RatedExample[], trait: string): SelectionInput['readers'] {
  const usable = examples.filter(({ sentences, scores }) => sentences.length > 0 && trait in scores);
  const bySpeaker = groupBy(usable, ({ speaker }) => speaker);
  return [...bySpeaker].map(([speaker, readings]) => ({
    speaker,
    score: mean(readings.map(({ scores }) => scores[trait])),
    sentences: readings.flatMap(({ sentences }) => sentences),
    fingerprints: readings.map(({ fingerprint }) => fingerprint),
  }));
}

/** By sentence key. */
async function sentenceTexts(db: Database): Promise<Record<string, string>> {
  const texts: Record<string, string> = {};
  for (const [passage, readings] of await readingsByPassage(db)) {
    const analysisKeys = readings.slice(0, READINGS_SEARCHED).map(({ analysis_key }) => analysis_key);
    const comparisons = await comparisonsOf(db, analysisKeys);
    const [comparison] = comparisons.values();
    if (!comparison) continue;
    for (const [index, { text }] of comparison.utterances.entries()) {
      texts[sentenceKey({ passage, index })] = text;
    }
  }
  return texts;
}

function promptTable(form: SelectionResult['form']): string {
  const header = ['prompt_id', 'task_type', 'text', 'expected_reliability'];
  const rows = form.map(({ passage, sentences, reliability }) => [
    `short-${passage}`,
    'read-aloud',
    joinTexts(sentences),
    reliability.value,
  ]);
  return toCsv([header, ...rows]);
}
