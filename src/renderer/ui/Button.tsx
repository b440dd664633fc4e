import type { ReactNode } from 'react';
import * as Aria from 'react-aria-components';
import { shortcutKeys } from '../keys/custom-keys';
import type { ShortcutName } from '../keys/shortcuts';

interface Props {
  readonly children: ReactNode;
  readonly onPress?: () => void;
  readonly kind?: 'primary' | 'quiet' | 'danger';
  readonly isDisabled?: boolean;
  /** The accessible name, where the content is none. */
  readonly label?: string;
  /** The shortcut that does the same, whose key is shown on the button. */
  readonly shortcut?: ShortcutName;
  readonly type?: 'submit';
  readonly autoFocus?: boolean;
}

export function Button({ children, kind, label, shortcut, ...rest }: Props): ReactNode {
  return (
    <Aria.Button {...rest} className={`button ${kind ?? ''}`} aria-label={label}>
      {children}
      {shortcut && <kbd aria-hidden>{shortcutKeys(shortcut)[0]?.replace('Control', 'Ctrl')}</kbd>}
    </Aria.Button>
  );
}

/** A button that looks like a link. */
export function LinkButton({ children, onPress }: Pick<Props, 'children' | 'onPress'>): ReactNode {
  return (
    <button type="button" className="link" onClick={onPress}>
      {children}
    </button>
  );
}
