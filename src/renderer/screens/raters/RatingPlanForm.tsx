import { useState, type ReactNode } from 'react';
import { counted } from '../../../core/report/format';
import { runWithdrawal } from '../../actions/assignments';
import { call } from '../../api/call';
import { ActionForm } from '../../ui/ActionForm';
import { fieldBinder, type FieldBinding } from '../../ui/binding';
import { Button } from '../../ui/Button';
import { Checkbox, NumberField } from '../../ui/fields';
import { ScreenSection } from '../../ui/Screen';

const USUAL_PLAN = { ratings: 2, extraShare: 0, bySpeaker: false };

interface Props {
  readonly raters: readonly string[];
  /** The raters who are to get no work. */
  readonly unticked: FieldBinding<readonly string[]>;
}

/** Shares the responses among the ticked raters. */
export function RatingPlanForm({ raters, unticked }: Props): ReactNode {
  const [plan, setPlan] = useState(USUAL_PLAN);
  const { value: excluded, onChange: setExcluded } = unticked;
  const bind = fieldBinder(plan, setPlan);
  const included = raters.filter((id) => !excluded.includes(id));

  function setIncluded(id: string, isIncluded: boolean): void {
    setExcluded(isIncluded ? excluded.filter((other) => other !== id) : [...excluded, id]);
  }

  async function assign(): Promise<string> {
    const count = await call('round.assign', { ...plan, raters: included });
    return count > 0
      ? `Assigned ${counted(count, 'rating')}.`
      : 'Every response has its raters already, so nothing was assigned.';
  }

  const buttons = (isBusy: boolean): ReactNode => (
    <div className="row wrap">
      <Button type="submit" kind="primary" isDisabled={isBusy}>
        Assign
      </Button>
      <Button kind="quiet" onPress={() => runWithdrawal({ vacantOnly: true })}>
        Withdraw the work that waits for a rater
      </Button>
    </div>
  );
  return (
    <ScreenSection
      title="Assign ratings"
      hint="Only what is lacking is assigned. Loads are balanced, pairs rotate, and nobody gets a response twice."
    >
      <ActionForm run={assign} buttons={buttons}>
        <div className="chips" role="group" aria-label="Raters who get work">
          {raters.map((id) => (
            <Checkbox
              key={id}
              label={id}
              value={included.includes(id)}
              onChange={(isIncluded) => setIncluded(id, isIncluded)}
            />
          ))}
        </div>
        <div className="field-grid">
          <NumberField
            label="Ratings of each"
            hint="Two let you measure agreement."
            minValue={1}
            maxValue={10}
            step={1}
            {...bind('ratings')}
          />
          <NumberField
            label="Share with one more"
            hint="They are drawn at random."
            isShare
            {...bind('extraShare')}
          />
        </div>
        <Checkbox label="One rating for all of a speaker's responses" {...bind('bySpeaker')} />
      </ActionForm>
    </ScreenSection>
  );
}
