import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Timeline } from '../../../core/alignment/timeline';
import { memoized } from '../../../core/lazy';
import { rowOf, type Rows } from '../../../core/matrix';
import {
  networkInputs,
  type InputScaling,
  type PronunciationNetworks,
} from '../../../core/pronunciation/network';
import type { PhoneRow } from '../../../core/pronunciation/phone-table';
import { RATINGS, type PhoneRatings } from '../../../core/pronunciation/ratings';
import { fromPackedJson } from '../../files/packed';
import { loadOnnxSession } from '../onnx/runtime';
import { ratingGraph, weightMatrices, type NetworkShape } from './graph';
import { spanInputs } from './spans';

/** Gives the ratings of each row of one text. */
export type PronunciationRater = (
  rows: readonly PhoneRow[],
  source: Timeline['source'],
) => Promise<PhoneRatings[]>;

export function pronunciationNetworkPath(appFolder: string): string {
  return join(appFolder, 'models', 'pronunciation.json');
}

export function readPronunciationNetworks(appFolder: string): PronunciationNetworks {
  return fromPackedJson(readFileSync(pronunciationNetworkPath(appFolder), 'utf8')) as PronunciationNetworks;
}

export function networkShapeOf({ centres, unitCount }: InputScaling, inputWidth: number): NetworkShape {
  const expected = unitCount + 1;
  return { inputs: inputWidth, sound: inputWidth - centres.length - expected, expected };
}

export function pronunciationRater(networks: PronunciationNetworks): PronunciationRater {
  const sessionFor = memoized((inputWidth: number) =>
    loadOnnxSession(ratingGraph(networkShapeOf(networks.given, inputWidth)), 1),
  );

  return async (rows, source) => {
    if (rows.length === 0) return [];
    const network = source === 'recognized' ? networks.recognized : networks.given;
    const { data, width } = networkInputs(network, rows);
    const run = await sessionFor(width);
    // Sentences are not known here, so each phone keeps its own share of the sentence ratings.
    const spans = spanInputs(rows.map(({ word }, index) => ({ recording: 0, sentence: index, word })));
    const inputs = { ...spans, inputs: { data, dims: [rows.length, width] } };

    const means = { data: new Float32Array(rows.length * RATINGS.length), width: RATINGS.length };
    for (const weights of network.members) {
      const { ratings } = await run({
        ...inputs,
        ...weightMatrices(networkShapeOf(network, width), weights),
      });
      for (const [index, value] of ratings.data.entries()) {
        means.data[index] += value / network.members.length;
      }
    }
    return rows.map((_, index) => ratingsAt(means, index));
  };
}

function ratingsAt(table: Rows, index: number): PhoneRatings {
  const [phone, word, wrongStress, accuracy, fluency, prosody] = rowOf(table, index);
  return { phone, word, wrongStress, accuracy, fluency, prosody };
}
