/** What the pronunciation network expects listeners to make of the speech as a whole. */
import type { PhoneRatings } from '../pronunciation/ratings';
import { defineFeatures, meanOf, type FeatureDefinitions } from './feature';

/** The ratings of each phone of the candidate's own words. */
type RatedPhones = readonly PhoneRatings[];

export const IMPRESSION_FEATURES: FeatureDefinitions<RatedPhones> = {
  ...defineFeatures<RatedPhones>('pronunciation', {
    accuracyImpression: {
      label: 'Impression of accuracy',
      definition: "The pronunciation network's estimate of experts' accuracy rating.",
      unit: 'share',
      direction: 1,
      value: (phones) => meanOf(phones, ({ accuracy }) => accuracy),
    },
  }),
  ...defineFeatures<RatedPhones>('fluency', {
    fluencyImpression: {
      label: 'Impression of fluency',
      definition: "The pronunciation network's estimate of experts' fluency rating.",
      unit: 'share',
      direction: 1,
      value: (phones) => meanOf(phones, ({ fluency }) => fluency),
    },
  }),
  ...defineFeatures<RatedPhones>('prosody', {
    prosodyImpression: {
      label: 'Impression of prosody',
      definition: "The pronunciation network's estimate of experts' prosody rating.",
      unit: 'share',
      direction: 1,
      value: (phones) => meanOf(phones, ({ prosody }) => prosody),
    },
  }),
};
