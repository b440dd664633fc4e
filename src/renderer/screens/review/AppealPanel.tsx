import type { ReactNode } from 'react';
import type { RubricVersion } from '../../../main/round/sql/rubrics';
import { call } from '../../api/call';
import { runAction } from '../../api/notices';
import type { Transport } from '../../player/transport';
import { RatingFormView } from '../../rating/RatingFormView';
import { useRatingDraft } from '../../rating/useRatingDraft';
import { Button } from '../../ui/Button';
import { MenuButton } from '../../ui/MenuButton';
import { anchorMenuItems } from './anchor-items';
import type { ResponseInReview } from './types';

interface Props {
  readonly response: ResponseInReview;
  /** That of the lock, which need not be the present one. */
  readonly rubric: RubricVersion;
  readonly transport: Transport;
  /** Given if the response can also be rated as usual. */
  onCancel?(): void;
}

export function AppealPanel({ response, rubric, transport, onCancel }: Props): ReactNode {
  const { id, token, machine } = response;
  const rating = useRatingDraft({
    draftToken: null,
    rubricId: rubric.id,
    stored: null,
    draft: null,
    playing: { token, transport },
  });

  function submit(): void {
    runAction(async () => {
      await rating.submit(({ scores, code, comment }) =>
        call('results.appeal', { id, code, scores: code === null ? scores : {}, reason: comment }),
      );
      rating.reset();
      return 'The appeal is recorded.';
    });
  }

  // Agreed scores are given under the present rubric.
  const canAnchor = rubric.id === response.rubric?.id;
  return (
    <>
      <p className="warning">
        Only an appeal changes a locked result. It is judged under version {rubric.version} of the rubric.
        Give the reason as the comment.
      </p>
      <RatingFormView
        rubric={rubric}
        rating={rating}
        transport={transport}
        machineScores={machine.scores}
        hidesMarks
        submitLabel="Record the appeal"
        onSubmit={submit}
      >
        {onCancel && <Button onPress={onCancel}>Cancel</Button>}
        {!onCancel && canAnchor && <MenuButton label="More" items={anchorMenuItems(id, rating.form)} />}
      </RatingFormView>
    </>
  );
}
