import { createElement, useMemo, type HTMLAttributes, type ReactNode } from 'react';
import type { Markup } from '../../core/report/markup';
import { reportMarkup } from '../../core/report/page';
import type { Report } from '../../core/report/report';
import { withoutCommandLineHints } from '../api/command-line-hints';
import { goToReview } from '../state/navigation';

/** The attributes that React spells otherwise than HTML does. */
const REACT_NAMES: Readonly<Record<string, string>> = {
  class: 'className',
  tabindex: 'tabIndex',
  'stroke-dasharray': 'strokeDasharray',
};

/** The same markup as the exported page, where each figure leads to its responses. */
export function ReportView({ report }: { report: Report }): ReactNode {
  return useMemo(() => renderMarkup(reportMarkup(report), !report.isOfOutsideData), [report]);
}

function renderMarkup(markup: Markup, isLinked: boolean, key?: number): ReactNode {
  if (markup === null) return null;
  if (typeof markup === 'string') return withoutCommandLineHints(markup);

  const { tag, attributes, children, behind } = markup;
  const renamed = Object.entries(attributes).map(([name, value]) => [REACT_NAMES[name] ?? name, value]);
  const props = { key, ...Object.fromEntries(renamed), ...(isLinked && behind && reviewLinkProps(behind)) };
  return createElement(tag, props, ...children.map((child, index) => renderMarkup(child, isLinked, index)));
}

function reviewLinkProps(responseIds: readonly string[]): HTMLAttributes<Element> {
  return {
    role: 'button',
    tabIndex: 0,
    className: 'leads',
    onClick: () => goToReview(responseIds),
    onKeyDown(event) {
      if (event.key === 'Enter') goToReview(responseIds);
    },
  };
}
