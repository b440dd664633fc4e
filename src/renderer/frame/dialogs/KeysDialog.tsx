import { useState, type KeyboardEvent, type ReactNode } from 'react';
import { chordOf } from '../../keys/chords';
import { customKeys } from '../../keys/custom-keys';
import {
  boundKeys,
  refusalOfKey,
  SHORTCUT_NAMES,
  SHORTCUTS,
  withCustomKey,
  type ShortcutName,
} from '../../keys/shortcuts';
import { useStore } from '../../state/store';
import { Button } from '../../ui/Button';
import { Dialog, type ClosableProps } from '../../ui/Dialog';

const MODIFIER_KEYS = ['Control', 'Alt', 'Shift', 'Meta'];

export function KeysDialog({ onClose }: ClosableProps): ReactNode {
  const custom = useStore(customKeys);
  const [awaitingKey, setAwaitingKey] = useState<ShortcutName | null>(null);
  const [remark, setRemark] = useState<string | null>(null);

  function captureKey(event: KeyboardEvent): void {
    if (!awaitingKey || MODIFIER_KEYS.includes(event.key)) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.key === 'Escape') setAwaitingKey(null);
    else giveKey(awaitingKey, chordOf(event.nativeEvent));
  }

  function giveKey(name: ShortcutName, chord: string): void {
    const refusal = refusalOfKey(chord);
    if (refusal) {
      setRemark(refusal);
      return;
    }

    const holder = SHORTCUT_NAMES.find((other) => other !== name && boundKeys(other, custom).includes(chord));
    setRemark(holder ? `${chord} was taken from “${SHORTCUTS[holder].description}”.` : null);
    customKeys.set(withCustomKey(custom, name, chord));
    setAwaitingKey(null);
  }

  function keysText(name: ShortcutName): string {
    if (name === awaitingKey) return 'Press a key…';
    return boundKeys(name, custom).join(' or ') || 'none';
  }

  return (
    <Dialog title="Keys" onClose={onClose}>
      <p className="faint">
        Digits score the marked trait, Tab, ↑ and ↓ move the mark, and Esc clears what you typed. To change a
        key, click it and press the new key or pedal. Letters work only outside text fields.
      </p>
      <div className="keys" onKeyDownCapture={captureKey}>
        {SHORTCUT_NAMES.map((name) => (
          <div key={name}>
            {SHORTCUTS[name].description}
            <Button
              kind="quiet"
              label={`Key for ${SHORTCUTS[name].description}`}
              onPress={() => setAwaitingKey(name)}
            >
              {keysText(name)}
            </Button>
          </div>
        ))}
      </div>
      <div className="row">
        <Button onPress={() => customKeys.set({})}>Use the usual keys</Button>
        <span className="warning" role="status">
          {remark}
        </span>
      </div>
    </Dialog>
  );
}
