import { lazy, type ComponentType } from 'react';
import type { ActorRole } from '../../main/app/actor';
import { AgreementScreen } from '../screens/agreement/AgreementScreen';
import { ModelsScreen } from '../screens/models/ModelsScreen';
import { OverviewScreen } from '../screens/overview/OverviewScreen';
import { PassagesScreen } from '../screens/passages/PassagesScreen';
import { ProjectScreen } from '../screens/project/ProjectScreen';
import { RateScreen } from '../screens/rate/RateScreen';
import { RatersScreen } from '../screens/raters/RatersScreen';
import { RecognitionScreen } from '../screens/recognition/RecognitionScreen';
import { ResponsesScreen } from '../screens/responses/ResponsesScreen';
import { ResultsScreen } from '../screens/results/ResultsScreen';
import { ReviewScreen } from '../screens/review/ReviewScreen';
import { SetupScreen } from '../screens/setup/SetupScreen';
import type { ScreenName } from '../state/navigation';

/** Its editor is large, so it loads when it is first shown. */
const TranscribeScreen = lazy(async () => {
  const loaded = await import('../screens/transcribe/TranscribeScreen');
  return { default: loaded.TranscribeScreen };
});

/** In the order of the side bar. */
export const SCREENS: Readonly<Record<ScreenName, ComponentType>> = {
  Overview: OverviewScreen,
  Responses: ResponsesScreen,
  Review: ReviewScreen,
  Project: ProjectScreen,
  Rate: RateScreen,
  Transcribe: TranscribeScreen,
  'Set-up': SetupScreen,
  Raters: RatersScreen,
  Results: ResultsScreen,
  Agreement: AgreementScreen,
  Models: ModelsScreen,
  Recognition: RecognitionScreen,
  Passages: PassagesScreen,
};

const SCREENS_BY_ROLE: Readonly<Record<ActorRole, readonly ScreenName[]>> = {
  staff: Object.keys(SCREENS) as ScreenName[],
  rater: ['Rate'],
  annotator: ['Transcribe'],
  visitor: [],
};

export function screensFor(role: ActorRole): readonly ScreenName[] {
  return SCREENS_BY_ROLE[role];
}
