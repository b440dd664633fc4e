import { Marked } from 'marked';
import { useState, type MouseEvent, type ReactNode } from 'react';
import { useCall } from '../api';
import { Select } from '../ui/controls';
import { Dialog } from '../ui/layout';

const FILES = import.meta.glob<string>('../../../docs/*.md', {
  query: '?raw',
  import: 'default',
  eager: true,
});
const PAGES = new Map(Object.entries(FILES).map(([path, text]) => [path.replace(/^.*\/|\.md$/g, ''), text]));
const GUIDES = { rater: 'raters', annotator: 'annotators', staff: 'coordinators' };
// The screenshots show what is behind the dialog.
const markdown = new Marked({ renderer: { image: () => '' } });

/** The pages of `docs`, starting at the guide for whoever is working. */
export function Manual({ onClose }: { onClose(): void }): ReactNode {
  const [name, setName] = useState(GUIDES[useCall('session.state', {}).data?.user.role ?? 'staff']);
  const follow = (event: MouseEvent): void => {
    const target = (event.target as Element)
      .closest('a')
      ?.getAttribute('href')
      ?.replace(/\.md.*/, '');
    if (target === undefined) return;
    event.preventDefault();
    if (PAGES.has(target)) setName(target);
  };
  const titles = [...new Set([...Object.values(GUIDES), ...PAGES.keys()])].map(
    (page) => [page, /^# (.*)/.exec(PAGES.get(page) ?? '')?.[1] ?? page] as const,
  );
  return (
    <Dialog title="Manual" onClose={onClose}>
      <Select label="Page" isBare value={name} onChange={setName} options={titles} />
      <article
        key={name}
        className="manual"
        tabIndex={0}
        onClick={follow}
        dangerouslySetInnerHTML={{ __html: markdown.parse(PAGES.get(name) ?? '', { async: false }) }}
      />
    </Dialog>
  );
}
