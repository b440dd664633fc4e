import { lazy, type ComponentType } from 'react';
import type { Role } from '../../core/rating/rubric';
import type { ScreenName } from '../navigation';
import { Agreement } from '../screens/agreement/Agreement';
import { Models } from '../screens/models/Models';
import { Passages } from '../screens/passages/Passages';
import { Project } from '../screens/project/Project';
import { Rate } from '../screens/rate/Rate';
import { Raters } from '../screens/raters/Raters';
import { Results } from '../screens/raters/Results';
import { Recognition } from '../screens/recognition/Recognition';
import { Responses } from '../screens/responses/Responses';
import { Review } from '../screens/review/Review';
import { Setup } from '../screens/setup/Setup';

/** In the order of the side bar. The editor is large, so it loads when it is first shown. */
export const SCREENS: Readonly<Record<ScreenName, ComponentType>> = {
  Responses,
  Review,
  Project,
  Rate,
  Transcribe: lazy(async () => ({ default: (await import('../screens/transcribe/Transcribe')).Transcribe })),
  'Set-up': Setup,
  Raters,
  Results,
  Agreement,
  Models,
  Recognition,
  Passages,
};

/** The side bar's headings, by the screen that each stands above. */
export const GROUPS: Partial<Record<ScreenName, string>> = {
  Rate: 'Your work',
  'Set-up': 'The round',
  Models: 'The machine',
};

export function screensFor(role: Role): ScreenName[] {
  return role === 'staff'
    ? (Object.keys(SCREENS) as ScreenName[])
    : [role === 'rater' ? 'Rate' : 'Transcribe'];
}
