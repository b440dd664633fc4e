import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import { runAnalysisJob } from '../../actions/analysis';
import { runWindowCommand } from '../../actions/commands';
import { importFolder } from '../../actions/imports';
import { runAction } from '../../api/notices';
import { currentScreen, goToReview, goToSetup } from '../../state/navigation';
import { Button } from '../../ui/Button';
import { nextStep, roundSteps, type RoundFacts, type StepName } from './steps';

/** Where each step is done. */
const PLACES: Readonly<Record<StepName, () => void>> = {
  Import: () => currentScreen.set('Responses'),
  Analyse: () => currentScreen.set('Responses'),
  Rubric: () => goToSetup('Rubric'),
  Raters: () => goToSetup('People'),
  Assign: () => currentScreen.set('Raters'),
  Rate: () => currentScreen.set('Raters'),
  Settle: () => currentScreen.set('Results'),
  Lock: () => currentScreen.set('Results'),
  Export: () => currentScreen.set('Results'),
};

/** The steps of a round, and a button for the next of them. */
export function NextStep({ facts, isAnalysing }: { facts: RoundFacts; isAnalysing: boolean }): ReactNode {
  const steps = roundSteps(facts);
  const next = nextStep(facts, isAnalysing);
  const { pending } = facts.analysis;
  const isAnalysisPassedOver = pending > 0 && !isAnalysing && next.name !== 'Analyse';
  const { disputed, flags } = facts.results;
  const actions = {
    ...PLACES,
    Import: () => runWindowCommand({ name: 'import' }),
    Analyse: () => runAction(runAnalysisJob),
    Settle: () => goToReview([...new Set([...disputed, ...flags].map(({ id }) => id))]),
  };
  // Nothing is settled until everything is rated.
  const isRated = steps.some(({ name, isDone }) => name === 'Rate' && isDone);

  return (
    <section className="card next-step" aria-label="Next step">
      <div className="row">
        <div className="grow">
          <h2>Next step</h2>
          <p>{next.advice}</p>
        </div>
        {next.name === 'Import' && <Button onPress={importFolder}>Import a folder…</Button>}
        {isAnalysisPassedOver && <Button onPress={actions.Analyse}>Analyse {pending}</Button>}
        <Button kind="primary" onPress={actions[next.name]}>
          {next.action}
        </Button>
      </div>
      <ol className="steps">
        {steps.map(({ name, isDone }, index) => {
          const isTicked = isDone && (name !== 'Settle' || isRated);
          return (
            <li key={name} className={isTicked ? 'done' : ''} aria-current={name === next.name && 'step'}>
              <button
                aria-label={`Step ${index + 1}, ${name}${isTicked ? ', done' : ''}`}
                onClick={PLACES[name]}
              >
                <i>{isTicked ? <Check aria-hidden /> : index + 1}</i>
                {name}
              </button>
            </li>
          );
        })}
      </ol>
    </section>
  );
}
