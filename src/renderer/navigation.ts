import { createStore, kept } from './store';

export type ScreenName =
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

export const screen = createStore<ScreenName>('Responses');
/** The responses that Review steps through. */
export const reviewed = createStore<{ readonly ids: readonly string[]; readonly position: number }>({
  ids: [],
  position: 0,
});
/** The token of the response in the editor. */
export const transcribed = createStore<string | null>(null);

/** By folder, since a packet's folder has no name that says whose it is. */
export const projectNames = createStore<Readonly<Record<string, string>>>({}, 'project names');

export type Overlay =
  | { readonly name: 'palette' | 'keys' | 'manual' | 'sign-in' | 'analysis' | 'discard' }
  | { readonly name: 'import' | 'packet' | 'rescue'; readonly paths: readonly string[] };
export const overlay = createStore<Overlay | null>(null);

export function review(ids: readonly string[], position = 0): void {
  reviewed.set({ ids, position });
  screen.set('Review');
}

export function setUp(tab: 'Rubric' | 'People'): void {
  kept('Set-up tab', 0).set(tab === 'Rubric' ? 0 : 1);
  screen.set('Set-up');
}
