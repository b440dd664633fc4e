import { ChevronDown, Ellipsis } from 'lucide-react';
import type { ReactNode } from 'react';
import * as Aria from 'react-aria-components';
import { Button } from './Button';

/** What each item does, by its text. */
export type MenuItems = Record<string, () => void>;

interface Props {
  readonly label: string;
  /** Shows three dots, and keeps the label for screen readers. */
  readonly hidesLabel?: boolean;
  readonly items: Readonly<MenuItems>;
}

export function MenuButton({ label, hidesLabel, items }: Props): ReactNode {
  return (
    <Aria.MenuTrigger>
      {hidesLabel ? (
        <Button label={label}>
          <Ellipsis aria-hidden />
        </Button>
      ) : (
        <Button>
          {label}
          <ChevronDown aria-hidden />
        </Button>
      )}
      <Aria.Popover className="popover">
        <Aria.Menu>
          {Object.entries(items).map(([text, onAction]) => (
            <Aria.MenuItem key={text} onAction={onAction}>
              {text}
            </Aria.MenuItem>
          ))}
        </Aria.Menu>
      </Aria.Popover>
    </Aria.MenuTrigger>
  );
}
