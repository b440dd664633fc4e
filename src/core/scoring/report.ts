/** The report on a newly trained model. */
import { majorityClass, type ClassificationTree } from '../learning/tree';
import { counted, formatStatistic } from '../report/format';
import {
  newReport,
  note,
  tableOf,
  type Report,
  type ReportSection,
  type ReportTable,
  type TreeNode,
} from '../report/report';
import { sum } from '../summary';
import { describeSplit } from './explain';
import type { ModelInput } from './inputs';
import type { FittedTree } from './learners';
import type { ScoringModel, TraitModel } from './model';
import { accuracyTable, confusionMatrix } from './report-tables';
import type { ModelAccuracy, TraitValidation } from './validation';

/** The way from a tree's root to one of its leaves. */
interface Pathway {
  readonly conditions: readonly string[];
  readonly leaf: ClassificationTree;
}

/** The finding names no more parts than this. The table has them all. */
const MAXIMUM_PARTS_IN_FINDING = 6;

export function trainingReport(
  model: ScoringModel,
  validations: readonly TraitValidation[],
  accuracies: readonly ModelAccuracy[],
  notes: readonly string[],
): Report {
  const { learner, featureSet, name, description } = model.card;
  const correlations = accuracies
    .slice(0, MAXIMUM_PARTS_IN_FINDING)
    .map((accuracy) => `${formatStatistic(accuracy.r)} for ${partName(accuracy)}`);
  const tableTitle = 'In five folds that share no speaker';

  return newReport({
    title: name,
    scope: [description, `It is the ${learner} learner on the feature set "${featureSet}".`],
    findings: [
      `On speakers that it had not seen, the model follows the ratings with r ${correlations.join(', ')}.`,
    ],
    sections: [
      {
        title: 'Cross-validated results',
        blocks: [accuracyTable(tableTitle, accuracies, partName), ...notes.map(note)],
      },
      ...validations.flatMap(treeSections),
    ],
  });
}

function partName({ trait, stratum }: Pick<TraitModel, 'trait' | 'stratum'>): string {
  return stratum ? `${trait} (${stratum})` : trait;
}

/** A tree is shown as in Zechner, Bejar and Hemat (2007): drawn, as a table of pathways, and against the raters. */
function treeSections({ part, results }: TraitValidation): ReportSection[] {
  const { inputs, fitted, scale } = part;
  if (fitted.kind !== 'tree') return [];
  return [
    {
      title: `The tree for ${partName(part)}`,
      blocks: [
        { kind: 'tree', title: 'Tree', root: chartNode(fitted.tree, inputs, fitted.points) },
        pathwayTable(fitted, inputs),
        ...confusionMatrix('Cross-validated', results, scale),
      ],
    },
  ];
}

function chartNode(
  node: ClassificationTree,
  inputs: readonly ModelInput[],
  points: readonly number[],
): TreeNode {
  const { split, counts } = node;
  const detail = counted(sum(counts), 'response');
  if (!split) return { label: `Score ${points[majorityClass(node)]}`, detail, children: [] };

  const children = [split.below, split.above].map((child) => chartNode(child, inputs, points));
  return { label: describeSplit(inputs, split, 'below'), detail, children };
}

function pathwayTable({ tree, points }: FittedTree, inputs: readonly ModelInput[]): ReportTable {
  const pathways = pathwaysFrom(tree, inputs, []);
  pathways.sort((a, b) => majorityClass(a.leaf) - majorityClass(b.leaf));
  return tableOf('Pathways', pathways, [
    ['Score', ({ leaf }) => points[majorityClass(leaf)]],
    ['When', ({ conditions }) => conditions.join(', and ') || 'always'],
    ['Responses', ({ leaf }) => sum(leaf.counts)],
    [
      { name: 'Rated so', hint: 'The share of them whose rating was this score.', format: 'share' },
      ({ leaf }) => Math.max(...leaf.counts) / sum(leaf.counts),
    ],
  ]);
}

/** `conditions` are those that lead to the node. */
function pathwaysFrom(
  node: ClassificationTree,
  inputs: readonly ModelInput[],
  conditions: readonly string[],
): Pathway[] {
  const { split } = node;
  if (!split) return [{ leaf: node, conditions }];
  return [
    ...pathwaysFrom(split.below, inputs, [...conditions, describeSplit(inputs, split, 'below')]),
    ...pathwaysFrom(split.above, inputs, [...conditions, describeSplit(inputs, split, 'above')]),
  ];
}
