import type { ReportCell } from '../../report/format';
import type { ItemColumn, ReportColumn } from '../../report/report';
import { TARGET_RELIABILITY } from '../true-scores';

/** How each figure is headed and explained. */
const FIGURES = {
  n: { name: 'Responses', hint: 'Responses that have both scores.' },
  excluded: { name: 'Left out', hint: 'Responses that lack one of the two scores.' },
  exact: { name: 'Exact', hint: 'The share with the same score.', format: 'share' },
  adjacent: {
    name: 'Adjacent',
    hint: 'The share at most one whole point apart, exact agreement included.',
    format: 'share',
  },
  chance: {
    name: 'Chance',
    hint: "The exact agreement expected from each side's use of the scale alone.",
    format: 'share',
  },
  kappa: { name: 'Kappa', hint: "Cohen's kappa: exact agreement beyond chance. 1 is perfect, 0 is chance." },
  linearKappa: { name: 'Linear kappa', hint: 'Kappa in which a disagreement weighs as its distance.' },
  quadraticKappa: {
    name: 'Quadratic kappa',
    hint: 'Kappa in which a disagreement weighs as its squared distance. 0.70 is the usual least.',
  },
  r: { name: 'r', hint: "Pearson's correlation. It ignores differences in severity." },
  spearman: { name: 'Spearman', hint: 'The correlation of ranks.' },
  smd: { name: 'SMD', hint: "The second side's mean minus the first's, in standard deviations." },
  dsm: {
    name: 'DSM',
    hint: "The group's mean standardised machine score minus its mean standardised human score.",
  },
  mse: { name: 'MSE', hint: 'The mean squared difference from the first rater.' },
  r2: {
    name: 'R²',
    hint: "1 minus the machine's squared error over the first rater's variance. Below 0, giving everyone the mean would do better.",
  },
  prmse: {
    name: 'PRMSE',
    hint: "R² against true scores, so that the raters' own errors do not count against the machine.",
  },
  rDegradation: {
    name: 'Loss in r',
    hint: "Two raters' correlation minus the machine's. 0.10 is the usual most.",
  },
  kappaDegradation: { name: 'Loss in kappa', hint: "Two raters' quadratic kappa minus the machine's." },
  disattenuatedR: {
    name: 'Disattenuated r',
    hint: "The machine's r, corrected for the raters' unreliability.",
  },
  fleissKappa: { name: "Fleiss' kappa", hint: 'Exact agreement beyond chance, among any number of raters.' },
  gwetAC1: { name: "Gwet's AC1", hint: 'Like kappa, but steady when most responses get the same score.' },
  gwetAC2: { name: "Gwet's AC2", hint: 'AC1 with quadratic weights.' },
  alphaNominal: {
    name: 'Alpha, nominal',
    hint: "Krippendorff's alpha, in which any disagreement weighs the same.",
  },
  alphaOrdinal: { name: 'Alpha, ordinal', hint: "Krippendorff's alpha on ranks." },
  alphaInterval: { name: 'Alpha, interval', hint: "Krippendorff's alpha on squared distances." },
  icc1: {
    name: 'ICC(1)',
    hint: 'The reliability of one rating, when raters differ from response to response.',
  },
  icc2: {
    name: 'ICC(2)',
    hint: 'The reliability of one rating, with differences in severity counted as error.',
  },
  icc3: { name: 'ICC(3)', hint: 'The consistency of one rating, with differences in severity ignored.' },
  icc1k: { name: 'ICC(1,k)', hint: 'ICC(1) for the mean of all the ratings.' },
  icc2k: { name: 'ICC(2,k)', hint: 'ICC(2) for the mean of all the ratings.' },
  icc3k: { name: 'ICC(3,k)', hint: 'ICC(3) for the mean of all the ratings.' },
  responseVariance: { name: 'Response variance', hint: 'Real differences between responses.' },
  raterVariance: { name: 'Rater variance', hint: 'Differences in severity.' },
  residualVariance: { name: 'Residual variance', hint: 'Disagreement that severity does not explain.' },
  trueVariance: { name: 'True variance', hint: 'The variance of what is being measured.' },
  errorVariance: { name: 'Error variance', hint: 'The variance between scores of the same thing.' },
  reliability: { name: 'Reliability of one', hint: 'True variance over all variance.' },
  needed: {
    name: `Needed for ${TARGET_RELIABILITY}`,
    hint: `How many must be averaged for a reliability of ${TARGET_RELIABILITY} (Spearman-Brown).`,
    format: 'whole',
  },
} as const satisfies Record<string, ReportColumn>;

/** Table columns that read these figures from a record. */
export function figureColumns<Name extends keyof typeof FIGURES>(
  ...names: Name[]
): ItemColumn<Record<Name, ReportCell>>[] {
  return names.map((name) => [FIGURES[name], (item) => item[name]]);
}
