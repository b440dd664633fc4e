import { counted } from '../../../core/report/format';
import { sum } from '../../../core/summary';
import type { CallOutput } from '../../api/call';

/** What the overview knows of a project. */
export interface RoundFacts {
  readonly analysis: CallOutput<'responses.counts'>;
  readonly setup: CallOutput<'setup.progress'>;
  readonly results: CallOutput<'results.overview'>;
}

export type StepName =
  'Import' | 'Analyse' | 'Rubric' | 'Raters' | 'Assign' | 'Rate' | 'Settle' | 'Lock' | 'Export';

export interface RoundStep {
  readonly name: StepName;
  readonly isDone: boolean;
  /** What to tell staff while it is the next step. */
  readonly advice: string;
  /** The text of the button that then leads to it. */
  readonly action: string;
}

/** The way from recordings to results, in order. */
export function roundSteps(facts: RoundFacts): RoundStep[] {
  return [...preparationSteps(facts), ...ratingSteps(facts), ...closingSteps(facts)];
}

/** The first that is not done. Nothing waits for an analysis that is under way, and a lock closes all before it. */
export function nextStep(facts: RoundFacts, isAnalysing: boolean): RoundStep {
  const steps = roundSteps(facts);
  const lockPosition = steps.findIndex(({ name, isDone }) => name === 'Lock' && isDone);
  const open = steps.slice(lockPosition + 1).filter(({ isDone }) => !isDone);
  const [first, second] = open.filter(({ name }) => name !== 'Analyse');
  // Raters can go on while staff settle what they have disagreed on so far.
  const ofRound = first.name === 'Rate' && second.name === 'Settle' ? second : first;

  // A round that people score alone can be finished without any analysis.
  const isClosing = ['Settle', 'Lock'].includes(ofRound.name) && facts.results.withoutMachine === 0;
  return open[0].name === 'Analyse' && !isAnalysing && !isClosing ? open[0] : ofRound;
}

function preparationSteps({ analysis, setup }: RoundFacts): RoundStep[] {
  const hasResponses = sum(Object.values(analysis)) > 0;
  return [
    {
      name: 'Import',
      isDone: hasResponses,
      advice:
        'Drop a folder of recordings on this window, or a table with the columns response_id and audio.',
      action: 'Import files…',
    },
    {
      name: 'Analyse',
      isDone: hasResponses && analysis.pending === 0,
      advice: `${counted(analysis.pending, 'response has', 'responses have')} yet to be transcribed and measured. You can go on working meanwhile.`,
      action: `Analyse ${analysis.pending}`,
    },
    {
      name: 'Rubric',
      isDone: setup.hasRubric,
      advice: 'Raters need a rubric to score by. Start from a template, or write your own.',
      action: 'Set a rubric',
    },
    {
      name: 'Raters',
      isDone: setup.hasRaters || setup.hasBegun,
      advice: 'Name the people who will rate.',
      action: 'Add raters',
    },
  ];
}

function ratingSteps({ setup, results: { counts, vacancies } }: RoundFacts): RoundStep[] {
  const { unrated = 0, waiting = 0 } = counts;
  const isAssigned = setup.hasBegun && unrated === 0 && vacancies === 0;
  const lacking =
    vacancies > 0
      ? counted(vacancies, 'rating waits for a rater', 'ratings wait for a rater')
      : counted(unrated, 'response has no rater', 'responses have no rater');
  return [
    { name: 'Assign', isDone: isAssigned, advice: `${lacking}.`, action: 'Assign the work' },
    {
      name: 'Rate',
      isDone: isAssigned && waiting === 0,
      advice: `Raters have ${counted(waiting, 'response')} to finish. Those who work elsewhere need a packet, and send a return.`,
      action: "See the raters' progress",
    },
  ];
}

function closingSteps({ results: { counts, flags, isLocked, lockable } }: RoundFacts): RoundStep[] {
  const disputes = (counts['needs-adjudication'] ?? 0) + (counts['needs-third'] ?? 0);
  return [
    {
      name: 'Settle',
      isDone: disputes === 0 && flags.length === 0,
      advice:
        disputes > 0
          ? `${counted(disputes, 'response needs', 'responses need')} a ruling or a third rating.`
          : `${counted(flags.length, 'flag waits', 'flags wait')} for a ruling.`,
      action: 'Start adjudicating',
    },
    {
      name: 'Lock',
      isDone: isLocked && lockable === 0,
      advice: 'Every response has its result. Look at the agreement, and then lock the results.',
      action: 'Go to the results',
    },
    {
      name: 'Export',
      // It can always be done again.
      isDone: false,
      advice: "The results are locked. Export them, or write the candidates' reports.",
      action: 'Go to the results',
    },
  ];
}
