import { ChevronDown } from 'lucide-react';
import type { ReactNode } from 'react';
import * as Aria from 'react-aria-components';
import { Button } from './Button';

/** What each item does, by its text. */
export type MenuItems = Record<string, () => void>;

export function MenuButton({ label, items }: { label: string; items: Readonly<MenuItems> }): ReactNode {
  return (
    <Aria.MenuTrigger>
      <Button>
        {label}
        <ChevronDown aria-hidden />
      </Button>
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
