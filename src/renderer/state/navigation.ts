import type { ResponseStatus } from '../../main/analysis/sql/staleness';
import { NO_RESPONSE_FILTER, responseFilter } from './response-filter';
import { lastOpenTab } from './screen-state';
import { createStore } from './store';

export type ScreenName =
  | 'Overview'
  | 'Responses'
  | 'Rate'
  | 'Transcribe'
  | 'Review'
  | 'Agreement'
  | 'Raters'
  | 'Results'
  | 'Set-up'
  | 'Models'
  | 'Recognition'
  | 'Passages'
  | 'Project';

/** A dialog that can be opened from anywhere. */
export type Overlay =
  | { readonly name: 'palette' | 'keys' | 'manual' | 'sign-in' | 'analysis' | 'discard' }
  | { readonly name: 'import'; readonly paths: readonly string[] }
  | { readonly name: 'packet'; readonly path: string }
  | { readonly name: 'rescue'; readonly folder: string; readonly backup: string };

/** The responses that Review steps through, and which of them is shown. */
interface ReviewList {
  readonly ids: readonly string[];
  readonly position: number;
}

const SETUP_TAB_POSITIONS = { Rubric: 0, People: 1 };
const TRAINING_TAB_POSITION = 1;

export const currentScreen = createStore<ScreenName>('Overview');
export const currentOverlay = createStore<Overlay | null>(null);
export const reviewList = createStore<ReviewList>({ ids: [], position: 0 });
/** The token of the response in the transcript editor. */
export const editedResponse = createStore<string | null>(null);

export function goToReview(ids: readonly string[], position = 0): void {
  reviewList.set({ ids, position });
  currentScreen.set('Review');
}

export function goToResponses(status: ResponseStatus): void {
  responseFilter().set({ ...NO_RESPONSE_FILTER, status });
  currentScreen.set('Responses');
}

export function goToTranscript(token: string): void {
  editedResponse.set(token);
  currentScreen.set('Transcribe');
}

export function goToTraining(): void {
  lastOpenTab('Models').set(TRAINING_TAB_POSITION);
  currentScreen.set('Models');
}

export function goToSetup(tab: keyof typeof SETUP_TAB_POSITIONS): void {
  lastOpenTab('Set-up').set(SETUP_TAB_POSITIONS[tab]);
  currentScreen.set('Set-up');
}
