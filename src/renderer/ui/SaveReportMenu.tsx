import type { ReactNode } from 'react';
import type { Report } from '../../core/report/report';
import { call } from '../api/call';
import { chooseSavePath } from '../api/file-dialogs';
import { runAction } from '../api/notices';
import { MenuButton } from './MenuButton';

interface Props {
  readonly report: Report;
  /** What to save as a workbook, where that differs from the page. */
  readonly workbook?: Report;
}

export function SaveReportMenu({ report, workbook = report }: Props): ReactNode {
  async function saveAs(extension: 'html' | 'xlsx' | 'pdf'): Promise<string> {
    const out = await chooseSavePath('Save the report', report.title, extension);
    await call('export.report', { report: extension === 'xlsx' ? workbook : report, out });
    return `Saved ${out}.`;
  }

  const items = {
    'Web page': () => runAction(() => saveAs('html')),
    Workbook: () => runAction(() => saveAs('xlsx')),
    PDF: () => runAction(() => saveAs('pdf')),
  };
  return <MenuButton label="Save report" items={items} />;
}
