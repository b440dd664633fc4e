/** Which keys are meant for the control that has the focus, and so are no shortcuts. */
import { hasCommandModifier } from './chords';

const POPUPS = '[role=dialog], [role=alertdialog], [role=menu]';
/** A score box is not among them: its keys go through score entry, and Space still plays. */
const TEXT_CONTROLS = 'textarea, [contenteditable], input:not([type=radio], [type=checkbox], .score-box)';
const PRESSABLE_CONTROLS = 'button, [role=button], [role=tab], input[type=checkbox], summary, audio';

const focusOrigin = { isTabbing: false, tabbedTo: null as EventTarget | null };

/** Notes the control that Tab has reached, for as long as the window lives. */
export function followFocus(): void {
  const options = { capture: true };
  window.addEventListener('keydown', noteKey, options);
  window.addEventListener('pointerdown', noteClick, options);
  window.addEventListener('focusin', noteFocus, options);
}

function noteKey({ key }: KeyboardEvent): void {
  focusOrigin.isTabbing = key === 'Tab';
}

function noteClick(): void {
  focusOrigin.isTabbing = false;
  focusOrigin.tabbedTo = null;
}

function noteFocus({ target }: FocusEvent): void {
  if (focusOrigin.isTabbing) focusOrigin.tabbedTo = target;
}

/** A click leaves the focus on a button or a list, but the next key is not meant for it. After Tab, it is. */
export function belongsToFocus(event: KeyboardEvent): boolean {
  if (event.isComposing || document.querySelector(POPUPS)) return true;

  const isFunctionKey = /^F\d+$/.test(event.key);
  if (hasCommandModifier(event) || isFunctionKey) return false;

  const target = event.target as Element;
  if (target.closest(TEXT_CONTROLS)) return true;
  if (target !== focusOrigin.tabbedTo) return false;

  const isPress = event.key === ' ' || event.key === 'Enter';
  return target.matches('select') || (isPress && target.matches(PRESSABLE_CONTROLS));
}

/** Whether typing is meant for this element, or for a dialog or a menu that is open. */
export function isTakingText(focused: Element | null): boolean {
  return document.querySelector(POPUPS) !== null || !!focused?.closest(TEXT_CONTROLS);
}
