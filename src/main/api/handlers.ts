import type { z } from 'zod';
import { adaptationHandlers } from './adaptation';
import { analysisHandlers } from './analysis';
import { dictionaryHandlers } from './dictionary';
import { exportHandlers } from './export';
import { importHandlers } from './import';
import { mediaHandlers } from './media';
import { packetHandlers } from './packets';
import { passageHandlers } from './passages';
import { projectHandlers } from './project';
import { rateHandlers } from './rate';
import { responseHandlers } from './responses';
import { resultHandlers } from './results';
import { roundHandlers } from './round';
import { scoringHandlers } from './scoring';
import { setupHandlers } from './setup';
import { statisticsHandlers } from './statistics';
import { transcriptHandlers } from './transcripts';
import { upkeepHandlers } from './upkeep';

/** Every capability of Earmark. The window and the command line call the same entries. */
export const handlers = {
  ...projectHandlers,
  ...importHandlers,
  ...responseHandlers,
  ...mediaHandlers,
  ...analysisHandlers,
  ...scoringHandlers,
  ...statisticsHandlers,
  ...setupHandlers,
  ...roundHandlers,
  ...resultHandlers,
  ...packetHandlers,
  ...rateHandlers,
  ...transcriptHandlers,
  ...dictionaryHandlers,
  ...adaptationHandlers,
  ...passageHandlers,
  ...exportHandlers,
  ...upkeepHandlers,
};

export type HandlerName = keyof typeof handlers;
export type InputOf<Name extends HandlerName> = z.input<(typeof handlers)[Name]['input']>;
export type OutputOf<Name extends HandlerName> = Awaited<ReturnType<(typeof handlers)[Name]['run']>>;
