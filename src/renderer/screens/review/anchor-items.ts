import type { RatingFormValues } from '../../../main/round/ratings/form';
import { call, type CallInput } from '../../api/call';
import { runAction } from '../../api/notices';
import type { MenuItems } from '../../ui/MenuButton';

const OUTCOMES = {
  calibration: 'used for calibration',
  check: 'a hidden check',
  benchmark: 'a benchmark',
  none: 'an ordinary response',
};

/** The ways to make the scores in a form the agreed scores of this response. */
export function anchorMenuItems(id: string, { scores, comment }: RatingFormValues): MenuItems {
  function setAnchor(purpose: CallInput<'setup.setAnchor'>['purpose']): void {
    runAction(async () => {
      await call('setup.setAnchor', { id, purpose, scores, feedback: comment });
      return `${id} is now ${OUTCOMES[purpose]}.`;
    });
  }

  return {
    'Use for calibration (the comment is the feedback)': () => setAnchor('calibration'),
    'Use as a hidden check': () => setAnchor('check'),
    'Use as a benchmark': () => setAnchor('benchmark'),
    'Make it an ordinary response': () => setAnchor('none'),
  };
}
