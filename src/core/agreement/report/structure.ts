/** The report's section on the factor analysis of ratings and features. */
import { counted } from '../../report/format';
import {
  note,
  preciseColumn,
  tableOf,
  type HeatMap,
  type ItemColumn,
  type LineChart,
  type ReportBlock,
  type ReportSection,
  type ReportTable,
} from '../../report/report';
import type { FactorSolution } from '../factors/principal-factors';
import type { FactorStructure } from '../factors/structure';

export function structureSection(structure: FactorStructure, responseCount: number): ReportSection {
  const factors = 'reason' in structure ? [note(structure.reason)] : factorBlocks(structure, responseCount);
  const blocks = [variableCorrelations(structure), screePlot(structure), ...factors];
  return { title: 'Structure', blocks, isFolded: true };
}

function factorBlocks(structure: FactorStructure & FactorSolution, responseCount: number): ReportBlock[] {
  const table = loadingTable(structure, responseCount);
  const { factorCorrelations } = structure.promax;
  if (factorCorrelations.length === 1) return [table];
  const names = factorCorrelations.map((_, factor) => `Promax ${factor + 1}`);
  return [table, correlationMap('Correlations of the factors', names, names, factorCorrelations)];
}

/** Variables' names are too long to head the columns, so they are numbered. */
function variableCorrelations({ variables, correlations }: FactorStructure): HeatMap {
  const rows = variables.map((name, index) => `${name} (${index + 1})`);
  const columns = variables.map((_, index) => String(index + 1));
  return correlationMap('Correlations', rows, columns, correlations);
}

function correlationMap(title: string, rows: string[], columns: string[], correlations: number[][]): HeatMap {
  const cells = correlations.map((row) => row.map((value) => ({ value })));
  return { kind: 'heat', title, rowTitle: '', columnTitle: '', rows, columns, values: 'figures', cells };
}

function screePlot({ eigenvalues }: FactorStructure): LineChart {
  return {
    kind: 'lines',
    title: 'Scree plot',
    xTitle: 'Factor',
    yTitle: 'Eigenvalue',
    series: [{ label: 'Eigenvalue', points: eigenvalues.map((value, factor) => [factor + 1, value]) }],
  };
}

/** Its items are the variables' positions. */
function loadingTable(structure: FactorStructure & FactorSolution, responseCount: number): ReportTable {
  const { variables, n, varimax, promax, communalities } = structure;
  const communality = preciseColumn('Communality', 'The share of its variance that the factors explain.');
  const columns: ItemColumn<number>[] = [
    ['Variable', (variable) => variables[variable]],
    ...loadingColumns('Varimax', varimax),
    ...loadingColumns('Promax', promax.pattern),
    [communality, (variable) => communalities[variable]],
  ];
  const basis =
    `${counted(n, 'response')}; ${responseCount - n} left out for lack of a variable. ` +
    'Factors with an eigenvalue above 1 are kept, or fewer where a communality would pass 1. Loadings have no intervals.';
  return tableOf('Principal factors', [...variables.keys()], columns, { note: basis });
}

function loadingColumns(rotation: string, loadings: number[][]): ItemColumn<number>[] {
  return loadings[0].map((_, factor) => [
    preciseColumn(`${rotation} ${factor + 1}`, 'How strongly the variable follows this factor.'),
    (variable) => loadings[variable][factor],
  ]);
}
