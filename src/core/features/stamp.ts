/** Says how features were measured, so that no model is given a feature that means something else than it learned. */
import { FEATURES, isJudgedByReference } from './catalogue';

export interface FeatureStamp {
  /** The model whose frames the features of sound come from. */
  readonly encoder: string;
  readonly version: number;
}

/** When a feature changes its meaning, raise the version, and add to `CHANGED_IN_VERSION`. */
export const FEATURE_STAMP: FeatureStamp = { encoder: 'whisper-base', version: 2 };

/** That of analyses and files which state none. */
export const FIRST_FEATURE_STAMP: FeatureStamp = { encoder: 'whisper-base', version: 1 };

/** By version, whether a feature changed its meaning in it. */
const CHANGED_IN_VERSION: Readonly<Record<number, (name: string) => boolean>> = {
  // Words have other scores, the embedding is another, and a reading is judged against its text.
  2: isJudgedByReference,
};

const CONSTRUCTS_FROM_ENCODER = ['pronunciation', 'reading'];

/** Those of the features that mean one thing under one stamp, and another under the other. */
export function changedFeatures(
  names: readonly string[],
  first: FeatureStamp,
  second: FeatureStamp,
): string[] {
  const changes = Object.entries(CHANGED_IN_VERSION)
    .filter(([version]) => first.version < Number(version) !== second.version < Number(version))
    .map(([, hasChanged]) => hasChanged);
  if (first.encoder !== second.encoder) {
    changes.push((name) => CONSTRUCTS_FROM_ENCODER.includes(FEATURES[name].construct));
  }
  return names.filter((name) => changes.some((hasChanged) => hasChanged(name)));
}
