import type { ReactNode } from 'react';

interface ScreenProps {
  readonly title: ReactNode;
  /** The controls beside the title. */
  readonly tools?: ReactNode;
  /** The body fills the window and does not scroll, so that its parts can. */
  readonly isFixed?: boolean;
  readonly children: ReactNode;
}

export function Screen({ title, tools, isFixed, children }: ScreenProps): ReactNode {
  return (
    <>
      <header className="top">
        <h1>{title}</h1>
        <div className="row">{tools}</div>
      </header>
      <div className={isFixed ? 'body fixed' : 'body'}>{children}</div>
    </>
  );
}

interface SectionProps {
  readonly title: string;
  readonly hint?: string;
  /** The controls beside the title. */
  readonly tools?: ReactNode;
  readonly children: ReactNode;
}

/** A card with a title. Put several in a `.page`, or side by side in `.columns`. */
export function ScreenSection({ title, hint, tools, children }: SectionProps): ReactNode {
  return (
    <section className="card stack">
      <header>
        <div>
          <h2>{title}</h2>
          {hint && <p className="faint">{hint}</p>}
        </div>
        {tools && <div className="row section-tools">{tools}</div>}
      </header>
      {children}
    </section>
  );
}
