import { Flag, Scale, Star, TriangleAlert, UserRound, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { counted } from '../../../core/report/format';
import type { CallOutput } from '../../api/call';
import { useSession } from '../../api/queries';
import { currentScreen, goToResponses, goToReview } from '../../state/navigation';
import { Button } from '../../ui/Button';
import { ScreenSection } from '../../ui/Screen';
import type { RoundFacts } from './steps';

interface WaitingItem {
  readonly Icon: LucideIcon;
  readonly text: string;
  readonly action: string;
  open(): void;
}

interface Props {
  readonly facts: RoundFacts;
  readonly people: CallOutput<'round.raters'>;
}

/** What only staff can clear. */
export function WaitingList({ facts, people }: Props): ReactNode {
  const user = useSession()?.user.id;
  const ownWork = people.find(({ id }) => id === user)?.open ?? 0;
  const items = [...resultItems(facts), ...raterItems(people), ...analysisItems(facts), ...ownItems(ownWork)];
  return (
    <ScreenSection title="Waiting for you">
      {items.length === 0 && (
        <p className="faint">Nothing. Flags, discrepancies and raters who need attention will show here.</p>
      )}
      {items.length > 0 && (
        <ul className="action-list waiting-list">
          {items.map(({ Icon, text, action, open }) => (
            <li key={text}>
              <Icon aria-hidden />
              <span className="grow">{text}</span>
              <Button kind="quiet" onPress={open}>
                {action}
              </Button>
            </li>
          ))}
        </ul>
      )}
    </ScreenSection>
  );
}

function resultItems({ results: { counts, disputed, flags, cautions } }: RoundFacts): WaitingItem[] {
  const items: WaitingItem[] = [];
  const { 'needs-adjudication': rulings = 0, 'needs-third': thirds = 0 } = counts;
  const openResults = (): void => currentScreen.set('Results');
  if (rulings > 0) {
    const text = `${counted(rulings, 'response needs', 'responses need')} a ruling.`;
    items.push({
      Icon: Scale,
      text,
      action: 'Adjudicate',
      open: () => goToReview(disputed.map(({ id }) => id)),
    });
  }
  if (thirds > 0) {
    const text = `${counted(thirds, 'response needs', 'responses need')} a third rating.`;
    items.push({ Icon: Scale, text, action: 'Assign them', open: openResults });
  }
  if (flags.length > 0) {
    const ids = [...new Set(flags.map(({ id }) => id))];
    const [{ rater, comment }] = flags;
    const example = comment ? ` ${rater} wrote: “${comment}”` : '';
    const text = `Raters have flagged ${counted(ids.length, 'response')}.${example}`;
    items.push({ Icon: Flag, text, action: 'Hear them', open: () => goToReview(ids) });
  }
  for (const text of cautions) {
    items.push({ Icon: TriangleAlert, text, action: 'See the results', open: openResults });
  }
  return items;
}

function raterItems(people: Props['people']): WaitingItem[] {
  const open = (): void => currentScreen.set('Raters');
  return people.flatMap(({ id, concern }) =>
    concern ? [{ Icon: UserRound, text: `${id}: ${concern}`, action: 'See the rater', open }] : [],
  );
}

function ownItems(open: number): WaitingItem[] {
  if (open === 0) return [];
  const text = `You have ${counted(open, 'response')} to rate.`;
  return [{ Icon: Star, text, action: 'Rate them', open: () => currentScreen.set('Rate') }];
}

function analysisItems({ analysis: { failed } }: RoundFacts): WaitingItem[] {
  if (failed === 0) return [];
  const text = `${counted(failed, 'recording')} could not be analysed.`;
  return [{ Icon: TriangleAlert, text, action: 'See why', open: () => goToResponses('failed') }];
}
