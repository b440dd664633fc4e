import { mkdir, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { messageOf, Refusal } from '../../../core/refusal';
import { sum } from '../../../core/summary';
import type { JobControl } from '../../jobs/control';
import type { ProxySettings } from '../../network/connection';
import {
  downloadAddress,
  localFileName,
  findModel,
  modelFolderOf,
  readCatalogue,
  type CatalogueModel,
  type CatalogueFile,
  type ModelFolders,
} from './catalogue';
import { DERIVED_FOLDER } from './derived';
import { download } from './download';
import { isIntact, markIntact, fileSize } from './integrity';
import { withFileLock } from './lock';

const PROGRESS_MILLISECONDS = 100;

export interface ModelState extends Omit<CatalogueModel, 'files'> {
  readonly bytes: number;
  /** Includes what an interrupted download left. */
  readonly bytesPresent: number;
  /** Whether each file has its full size. Checksums are checked when the model is used. */
  readonly installed: boolean;
  readonly files: readonly { readonly name: string; readonly address: string }[];
}

export function listModels(folders: ModelFolders): ModelState[] {
  return readCatalogue(folders).map((model) => {
    const folder = modelFolderOf(folders, model);
    return {
      ...model,
      bytes: totalBytes(model),
      bytesPresent: bytesPresent(folder, model),
      installed: model.files.every((file) => fileSize(join(folder, localFileName(file))) === file.bytes),
      files: model.files.map((file) => ({
        name: localFileName(file),
        address: downloadAddress(model, file),
      })),
    };
  });
}

/** The folder that holds the model's files, each checked. Downloads whatever is missing or damaged. */
export async function ensureModel(
  shell: ModelFolders & ProxySettings,
  name: string,
  job: JobControl,
): Promise<string> {
  const model = findModel(shell, name);
  const folder = modelFolderOf(shell, model);
  const { signal } = job;
  const needed = await missingOrDamagedFiles(folder, model, signal);
  if (needed.length === 0) return folder;

  const report = progressReporter(job, folder, model);
  try {
    await withFileLock(folder, { signal, onWait: report }, async () => {
      // Whoever held the lock before may have downloaded some of them.
      const stillNeeded = await missingOrDamagedFiles(folder, model, signal);
      for (const file of stillNeeded) {
        const address = downloadAddress(model, file);
        await installFile(folder, file, (path) =>
          download({ shell, address, file, path, signal, onBytes: report }),
        );
      }
    });
  } catch (error) {
    signal.throwIfAborted();
    throw new Refusal(
      `The model ${name} is missing or damaged, and could not be downloaded: ${messageOf(error)}. ` +
        'Try again, or add it from files on the Models screen (earmark models add).',
    );
  }
  return folder;
}

/** `fill` writes and checks the file under a temporary name, so that no reader sees half of it. */
export async function installFile(
  folder: string,
  file: CatalogueFile,
  fill: (path: string) => Promise<void>,
): Promise<void> {
  const path = join(folder, localFileName(file));
  await mkdir(folder, { recursive: true });
  await fill(partialPath(path));
  await rm(join(folder, DERIVED_FOLDER), { recursive: true, force: true });
  await rename(partialPath(path), path);
  await markIntact(path, file);
}

async function missingOrDamagedFiles(
  folder: string,
  model: CatalogueModel,
  signal: AbortSignal,
): Promise<CatalogueFile[]> {
  const intact = await Promise.all(model.files.map((file) => isIntact(folder, file, signal)));
  return model.files.filter((_file, index) => !intact[index]);
}

/** It goes by the files on disk, so it also follows a download that another process is making. */
function progressReporter(job: JobControl, folder: string, model: CatalogueModel): () => void {
  let lastReportTime = 0;
  return () => {
    if (Date.now() - lastReportTime < PROGRESS_MILLISECONDS) return;
    lastReportTime = Date.now();
    job.report({
      label: `Downloading ${model.name}`,
      done: bytesPresent(folder, model),
      total: totalBytes(model),
      unit: 'bytes',
    });
  };
}

function partialPath(path: string): string {
  return `${path}.part`;
}

function totalBytes(model: CatalogueModel): number {
  return sum(model.files.map((file) => file.bytes));
}

function bytesPresent(folder: string, model: CatalogueModel): number {
  const sizes = model.files.map((file) => {
    const path = join(folder, localFileName(file));
    return Math.min(file.bytes, fileSize(partialPath(path)) || fileSize(path));
  });
  return sum(sizes);
}
