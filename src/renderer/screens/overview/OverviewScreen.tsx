import type { ReactNode } from 'react';
import { counted, formatCell } from '../../../core/report/format';
import { sum } from '../../../core/summary';
import type { CallOutput } from '../../api/call';
import { useRefreshDuringJobs } from '../../api/job-refresh';
import { useCall } from '../../api/queries';
import { currentScreen, goToResponses } from '../../state/navigation';
import { Breakdown } from '../../ui/Breakdown';
import { Button } from '../../ui/Button';
import { QueryView } from '../../ui/QueryView';
import { Screen, ScreenSection } from '../../ui/Screen';
import { WorkProgress } from '../raters/WorkProgress';
import { ANALYSIS_STATUS_NAMES, ANALYSIS_STATUSES } from '../responses/statuses';
import { ResultBreakdown } from '../results/ResultBreakdown';
import { NextStep } from './NextStep';
import type { RoundFacts } from './steps';
import { WaitingList } from './WaitingList';

type People = CallOutput<'round.raters'>;

const MOST_LISTED_PEOPLE = 8;

/** The first screen for staff: how far the round is, what waits for them, and what to do next. */
export function OverviewScreen(): ReactNode {
  const analysis = useCall('responses.counts', {}).data;
  const setup = useCall('setup.progress', {}).data;
  const query = useCall('results.overview', {});
  const people = useCall('round.raters', {}).data ?? [];
  const isBusy = useRefreshDuringJobs();

  return (
    <Screen title="Overview">
      <QueryView query={query}>
        {(results) =>
          analysis &&
          setup && <Overview facts={{ analysis, setup, results }} people={people} isBusy={isBusy} />
        }
      </QueryView>
    </Screen>
  );
}

function Overview({
  facts,
  people,
  isBusy,
}: {
  facts: RoundFacts;
  people: People;
  isBusy: boolean;
}): ReactNode {
  const hasResponses = sum(Object.values(facts.analysis)) > 0;
  return (
    <div className="page">
      <NextStep facts={facts} isAnalysing={isBusy} />
      {hasResponses && (
        <>
          <div className="columns">
            <AnalysisProgress counts={facts.analysis} />
            <RatingProgress results={facts.results} />
          </div>
          <div className="columns">
            <WaitingList facts={facts} people={people} />
            <PeopleProgress people={people} />
          </div>
        </>
      )}
    </div>
  );
}

function Headline({ done, total, state }: { done: number; total: number; state: string }): ReactNode {
  return (
    <p className="headline">
      <strong>{formatCell(done).text}</strong> of {counted(total, 'response')} {state}
    </p>
  );
}

function AnalysisProgress({ counts }: { counts: RoundFacts['analysis'] }): ReactNode {
  const parts = ANALYSIS_STATUS_NAMES.map((status) => ({
    text: ANALYSIS_STATUSES[status].text.toLowerCase(),
    tone: ANALYSIS_STATUSES[status].tone,
    count: counts[status],
    open: () => goToResponses(status),
  }));
  return (
    <ScreenSection title="Analysis">
      <Headline done={counts.analyzed} total={sum(Object.values(counts))} state="analysed" />
      <Breakdown parts={parts} />
    </ScreenSection>
  );
}

function RatingProgress({ results: { counts } }: Pick<RoundFacts, 'results'>): ReactNode {
  const settled = (counts.final ?? 0) + (counts['not-scorable'] ?? 0);
  return (
    <ScreenSection title="Rating">
      <Headline done={settled} total={sum(Object.values(counts))} state="settled" />
      <ResultBreakdown counts={counts} />
    </ScreenSection>
  );
}

/** Those with the most left to do come first. */
function PeopleProgress({ people }: { people: People }): ReactNode {
  const working = people.filter(({ done, open }) => done + open > 0).toSorted((a, b) => b.open - a.open);
  const unlisted = working.length - MOST_LISTED_PEOPLE;
  const tools = working.some(({ done }) => done > 0) && (
    <Button kind="quiet" onPress={() => currentScreen.set('Agreement')}>
      How well do they agree?
    </Button>
  );
  return (
    <ScreenSection title="People" tools={tools}>
      {working.length === 0 && <p className="faint">Nobody has been given work yet.</p>}
      {working.slice(0, MOST_LISTED_PEOPLE).map((person) => (
        <div key={person.id} className="person-progress">
          <span>{person.id}</span>
          <WorkProgress person={person} />
        </div>
      ))}
      {unlisted > 0 && <p className="faint">And {unlisted} more, on the Raters screen.</p>}
    </ScreenSection>
  );
}
