import type { UseQueryResult } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import * as Aria from 'react-aria-components';
import { messageOf } from '../../core/refusal';
import { act, isOutdated } from '../api';
import { useKept } from '../store';
import { Button } from './controls';

export function Screen({
  title,
  tools,
  children,
  isFixed,
}: {
  title: ReactNode;
  tools?: ReactNode;
  children: ReactNode;
  isFixed?: boolean;
}): ReactNode {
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

export function Section({
  title,
  hint,
  children,
}: {
  title: string;
  hint?: string;
  children: ReactNode;
}): ReactNode {
  return (
    <section className="section">
      <h2>{title}</h2>
      {hint && <p className="faint">{hint}</p>}
      {children}
    </section>
  );
}

/** Says what to do next. */
export function Empty({ text, children }: { text: string; children?: ReactNode }): ReactNode {
  return (
    <div className="empty">
      <p>{text}</p>
      <div className="row">{children}</div>
    </div>
  );
}

export function Loaded<Data>({
  query,
  children,
}: {
  query: UseQueryResult<Data>;
  children: (data: Data) => ReactNode;
}): ReactNode {
  if (query.error) return <Empty text={query.error.message.replace(/ with --\w+/, '')} />;
  return query.data === undefined ? (
    <p className="faint waiting" role="status">
      Working…
    </p>
  ) : (
    <>
      {isOutdated(query) && <span className="outdated" />}
      {children(query.data)}
    </>
  );
}

export function Tabs({
  label,
  tabs,
  first,
}: {
  label: string;
  /** Without it, the tab that was open last. */
  first?: number;
  tabs: Readonly<Record<string, ReactNode>>;
}): ReactNode {
  const [names, [last, setLast]] = [Object.keys(tabs), useKept<Aria.Key>(`${label} tab`, 0)];
  return (
    <Aria.Tabs className="tabs" defaultSelectedKey={first ?? last} onSelectionChange={setLast}>
      <Aria.TabList aria-label={label}>
        {names.map((name, index) => (
          <Aria.Tab key={index} id={index}>
            {name}
          </Aria.Tab>
        ))}
      </Aria.TabList>
      {names.map((name, index) => (
        <Aria.TabPanel key={index} id={index}>
          {tabs[name]}
        </Aria.TabPanel>
      ))}
    </Aria.Tabs>
  );
}

export function Table<Row>({
  label,
  rows,
  columns,
}: {
  label: string;
  rows: readonly Row[];
  columns: Readonly<Record<string, (row: Row, index: number) => ReactNode>>;
}): ReactNode {
  return (
    <table className="table" aria-label={label}>
      <thead>
        <tr>
          {Object.keys(columns).map((name) => (
            <th key={name} scope="col">
              {name}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row, index) => (
          <tr key={index}>
            {Object.entries(columns).map(([name, cell]) => (
              <td key={name}>{cell(row, index)}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

interface DialogProps {
  readonly title: string;
  readonly children: ReactNode;
  onClose(): void;
  /** The dialog stays, with the reason, if this fails. What it returns is shown as a notice. */
  readonly confirm?: { readonly label: string; readonly isDanger?: boolean; run(): Promise<unknown> };
}

export function Dialog({ title, children, onClose, confirm }: DialogProps): ReactNode {
  const [state, setState] = useState<{ isBusy?: boolean; error?: string }>({});
  const submit = async (): Promise<void> => {
    setState({ isBusy: true });
    try {
      const result = await confirm?.run();
      onClose();
      act(async () => result);
    } catch (error) {
      setState({ error: messageOf(error) });
    }
  };
  return (
    <Aria.ModalOverlay isOpen isDismissable={!confirm} onOpenChange={onClose} className="overlay">
      <Aria.Modal className="modal">
        <Aria.Dialog>
          <form className="stack" onSubmit={(event) => (event.preventDefault(), void submit())}>
            <Aria.Heading slot="title">{title}</Aria.Heading>
            {children}
            {state.error && (
              <p role="alert" className="error">
                {state.error}
              </p>
            )}
            <div className="row end">
              <Button onPress={onClose}>{confirm ? 'Cancel' : 'Close'}</Button>
              {confirm && (
                <Button
                  type="submit"
                  kind={confirm.isDanger ? 'danger' : 'primary'}
                  isDisabled={state.isBusy}
                >
                  {confirm.label}
                </Button>
              )}
            </div>
          </form>
        </Aria.Dialog>
      </Aria.Modal>
    </Aria.ModalOverlay>
  );
}

export function clock(seconds: number, digits = 0): string {
  const rounded = Number(seconds.toFixed(digits));
  return `${Math.floor(rounded / 60)}:${(rounded % 60).toFixed(digits).padStart(digits > 0 ? 3 + digits : 2, '0')}`;
}

/** A backup is named after its time in UTC, with hyphens for the signs that a file name cannot hold. */
export function backupTime(name: string): string {
  return new Date(name.replace(/T(\d+)-(\d+)-(\d+).*/, 'T$1:$2:$3Z')).toLocaleString();
}
