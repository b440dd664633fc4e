export type ReportFormat = 'html' | 'xlsx' | 'pdf';

const FORMATS_BY_EXTENSION: Readonly<Record<string, ReportFormat>> = {
  html: 'html',
  htm: 'html',
  xlsx: 'xlsx',
  pdf: 'pdf',
};

/** A name with no extension is a web page's. Null if it promises a kind of file that a report cannot be. */
export function reportFormatOf(fileName: string): ReportFormat | null {
  const extension = /\.([a-z]{2,4})$/i.exec(fileName)?.[1] ?? 'html';
  return FORMATS_BY_EXTENSION[extension.toLowerCase()] ?? null;
}
