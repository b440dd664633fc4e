/**
 * What the pronunciation network predicts at each phone, each from 0 to 1. The first three are the experts' score for the phone, their score
 * for its word, and the chance that the word's stress is wrong. The mean of each of the others over a sentence is
 * their score for that sentence.
 */
export const RATINGS = ['phone', 'word', 'wrongStress', 'accuracy', 'fluency', 'prosody'] as const;
export type PhoneRatings = Readonly<Record<(typeof RATINGS)[number], number>>;

/** For each word of a timeline, the ratings of each of its phones. A word that was not rated has none. */
export type WordRatings = readonly (readonly PhoneRatings[])[];
