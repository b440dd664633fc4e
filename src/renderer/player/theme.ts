import { createStore } from '../state/store';

const darkMode = matchMedia('(prefers-color-scheme: dark)');

/** What is painted keeps its colours, so it must be painted again when this changes. */
export const isDarkMode = createStore(darkMode.matches);
darkMode.addEventListener('change', () => isDarkMode.set(darkMode.matches));

/** The colour variables of the style sheet that the player draws with. */
export type ThemeColour = 'ink' | 'line' | 'faint' | 'danger' | 'warning' | 'accent';

/** As `rgb(…)`. A canvas cannot read a CSS variable, so the colour is read off an element. */
export function resolveThemeColour(name: ThemeColour): string {
  const probe = document.createElement('i');
  probe.style.color = `var(--${name})`;
  document.body.append(probe);
  const { color } = getComputedStyle(probe);
  probe.remove();
  return color;
}
