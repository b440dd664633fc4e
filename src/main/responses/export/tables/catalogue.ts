import type { TableKind } from '../../../../core/table-kinds';
import type { Operation } from '../../../app/operation';
import type { RowBatches } from '../../../files/tables/write';
import { auditTable } from './audit';
import { comparisonTable } from './comparisons';
import { featureCatalogueTable, featureValuesTable } from './features';
import { scoreDetailTable, scoreTable } from './machine-scores';
import { allRatingsTable, liveRatingsTable } from './ratings';
import { responseTable, transcriptTable } from './responses';
import { resultTable, speakerTable } from './results';
import { soundTable } from './sounds';
import { gapTable, phoneTable, wordTable } from './timelines';

/** Every table that can be exported. Only the catalogue of features needs no open project. */
export const EXPORT_TABLES: Readonly<Record<TableKind, (operation: Operation) => RowBatches>> = {
  responses: ({ project }) => responseTable(project.db),
  transcripts: ({ project }) => transcriptTable(project.db),
  words: ({ project }) => wordTable(project.db),
  phones: ({ project }) => phoneTable(project.db),
  gaps: ({ project }) => gapTable(project.db),
  sounds: ({ project }) => soundTable(project.db),
  features: (operation) => featureValuesTable(operation, 'best'),
  'recognized-features': (operation) => featureValuesTable(operation, 'recognized'),
  'feature-catalogue': featureCatalogueTable,
  scores: ({ project }) => scoreTable(project.db),
  'score-details': ({ project }) => scoreDetailTable(project.db),
  comparisons: ({ project }) => comparisonTable(project.db),
  ratings: ({ project }) => liveRatingsTable(project.db),
  'all-ratings': ({ project }) => allRatingsTable(project.db),
  results: ({ project }) => resultTable(project.db),
  speakers: ({ project }) => speakerTable(project.db),
  audit: ({ project }) => auditTable(project.db),
};
