import { useEffect, useRef } from 'react';
import { chordOf } from './chords';
import { shortcutKeys } from './custom-keys';
import { belongsToFocus } from './focus';
import type { ShortcutName } from './shortcuts';

/** Offers the window's keys to `handle` while the component is shown. It returns whether it used the key, which nobody else then gets. */
export function useKeyDown(handle: (event: KeyboardEvent) => boolean): void {
  const latestHandle = useRef(handle);
  useEffect(() => {
    latestHandle.current = handle;
  });

  useEffect(() => {
    function onKeyDown(event: KeyboardEvent): void {
      if (event.defaultPrevented || belongsToFocus(event)) return;
      const wasUsed = latestHandle.current(event);
      if (!wasUsed) return;
      event.preventDefault();
      event.stopPropagation();
    }
    window.addEventListener('keydown', onKeyDown, { capture: true });
    return () => window.removeEventListener('keydown', onKeyDown, { capture: true });
  }, []);
}

export function useShortcuts(handlers: Partial<Record<ShortcutName, () => void>>): void {
  useKeyDown((event) => {
    const chord = chordOf(event);
    const names = Object.keys(handlers) as ShortcutName[];
    const pressed = names.find((name) => shortcutKeys(name).includes(chord));
    if (pressed === undefined) return false;

    // A held key must not rate one response after another.
    const isHeldSubmit = event.repeat && pressed === 'submit';
    if (!isHeldSubmit) handlers[pressed]?.();
    return true;
  });
}
