import { readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { FEATURE_STAMP } from '../../../core/features/stamp';
import { Refusal } from '../../../core/refusal';
import type { Shell } from '../../jobs/shell';

/** The measuring model: timing and pronunciation come from it, whichever recogniser writes the words. */
export const MEASURING_MODEL = FEATURE_STAMP.encoder;

export interface CatalogueFile {
  /** Within the publisher's repository. */
  readonly path: string;
  readonly bytes: number;
  readonly sha256: string;
}

/** One entry of `models/catalogue.json`. */
export interface CatalogueModel {
  readonly name: string;
  readonly engine: 'whisper' | 'sherpa' | 'voice';
  readonly summary: string;
  readonly languages: readonly string[];
  readonly licence: string;
  /** On the Hugging Face Hub. */
  readonly repository: string;
  /** The commit whose files have these checksums. */
  readonly revision: string;
  readonly files: readonly CatalogueFile[];
}

export type ModelFolders = Pick<Shell, 'appFolder' | 'modelFolder'>;

export function readCatalogue({ appFolder }: ModelFolders): CatalogueModel[] {
  return JSON.parse(readFileSync(join(appFolder, 'models', 'catalogue.json'), 'utf8')) as CatalogueModel[];
}

export function findModel(folders: ModelFolders, name: string): CatalogueModel {
  const models = readCatalogue(folders);
  const model = models.find((entry) => entry.name === name);
  if (model) return model;
  const names = models.map((entry) => entry.name).join(', ');
  throw new Refusal(`There is no model named "${name}". The models are ${names}.`);
}

export function modelFolderOf({ modelFolder }: ModelFolders, model: CatalogueModel): string {
  return join(modelFolder, model.name);
}

/** A model's folder is flat, whatever the repository's layout. */
export function localFileName(file: CatalogueFile): string {
  return posix.basename(file.path);
}

/** `HF_ENDPOINT` is the hub's own convention for naming a mirror. */
export function downloadAddress({ repository, revision }: CatalogueModel, file: CatalogueFile): string {
  const hub = (process.env.HF_ENDPOINT || 'https://huggingface.co').replace(/\/+$/, '');
  return `${hub}/${repository}/resolve/${revision}/${file.path}`;
}
