/** After an update of Earmark, a project keeps its analyses and scores until someone chooses to replace them. */
import { FEATURE_STAMP } from '../../core/features/stamp';
import { Refusal } from '../../core/refusal';
import { counted } from '../../core/report/format';
import type { Database } from '../database/database';
import { countByStatus } from '../responses/sql/summaries';
import { whyModelInUseCannotScore } from '../scoring/model-choice';
import { scoredTraits } from '../scoring/sql/scores';
import { hasEarlierEngine } from './settings';

/** What the next analysis would cost, in sentences. None unless there are scores of an earlier engine's analyses. */
export async function lossesOfNewEngine(db: Database): Promise<string[]> {
  if (!(await hasEarlierScores(db))) return [];

  const { analyzed } = await countByStatus(db);
  const isModelOutdated = (await whyModelInUseCannotScore(db, FEATURE_STAMP)) !== null;
  return [
    `An earlier version of Earmark analysed this project, so this analyses its ${counted(analyzed, 'response')} again.`,
    isModelOutdated
      ? 'They then have no machine scores until you train the model in use again.'
      : 'Their machine scores will change.',
    'Locked results stay as they are.',
  ];
}

/** For work that analyses only on its way to something else, where nobody expects an exam's scores to change. */
export async function refuseToReplaceEarlierScores(db: Database): Promise<void> {
  if (!(await hasEarlierScores(db))) return;
  throw new Refusal(
    'An earlier version of Earmark analysed this project, and this needs new analyses, which change its machine scores. Analyse the project first.',
  );
}

async function hasEarlierScores(db: Database): Promise<boolean> {
  return (await hasEarlierEngine(db)) && (await scoredTraits(db)).length > 0;
}
