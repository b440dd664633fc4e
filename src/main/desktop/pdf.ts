import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { BrowserWindow } from 'electron';

/** Prints a web page from a hidden window. */
export async function printToPdf(html: string): Promise<Uint8Array> {
  const folder = await mkdtemp(join(tmpdir(), 'earmark-'));
  const pagePath = join(folder, 'report.html');
  const printer = new BrowserWindow({ show: false, webPreferences: { sandbox: true, javascript: false } });
  try {
    await writeFile(pagePath, html);
    await printer.loadFile(pagePath);
    return await printer.webContents.printToPDF({
      pageSize: 'A4',
      landscape: true,
      printBackground: true,
    });
  } finally {
    printer.destroy();
    await rm(folder, { recursive: true, force: true });
  }
}
