import { useState, type ReactNode } from 'react';
import { groupBy } from '../../../core/collections';
import { FEATURES } from '../../../core/features/catalogue';
import type { FeatureValues } from '../../../core/features/feature';
import { LEAST_COHORT, type FeatureNorm } from '../../../core/features/norms';
import { counted, formatCell } from '../../../core/report/format';
import type { CallOutput } from '../../api/call';
import { useCall } from '../../api/queries';
import { DataTable, type ColumnRenderers } from '../../ui/DataTable';
import { EmptyState } from '../../ui/EmptyState';
import { TextField } from '../../ui/fields';
import { QueryView } from '../../ui/QueryView';
import { RangeStrip } from '../../ui/RangeStrip';
import { Badge } from '../../ui/tones';

type Cohort = CallOutput<'responses.norms'>;

/** A feature stands out in the lowest or the highest tenth of the cohort. */
const OUTSTANDING_SHARE = 0.1;
/** These say nothing that the feature's name does not. */
const UNSHOWN_UNITS = ['count', 'ratio', 'share', 'index', 'distance'];

/** The features of a response by construct, each against the same feature of other candidates. */
export function FeaturePanel({ id, features }: { id: string; features: FeatureValues }): ReactNode {
  const query = useCall('responses.norms', { id });
  const [search, setSearch] = useState('');
  if (Object.keys(features).length === 0) {
    return <EmptyState text="It has no features until it is analysed." />;
  }

  const sought = search.trim().toLowerCase();
  const names = Object.keys(FEATURES).filter(
    (name) => name in features && `${FEATURES[name].label} ${name}`.toLowerCase().includes(sought),
  );
  const byConstruct = [...groupBy(names, (name) => FEATURES[name].construct)];
  return (
    <QueryView query={query}>
      {(cohort) => (
        <div className="stack features">
          <div className="row">
            <p className="faint small grow">{describeCohort(cohort)}</p>
            <TextField
              label="Find a feature"
              hidesLabel
              placeholder="Find a feature"
              value={search}
              onChange={setSearch}
            />
          </div>
          {names.length === 0 && <EmptyState text={`No feature matches “${search.trim()}”.`} />}
          {byConstruct.map(([construct, own]) => (
            <details key={construct} open={sought !== '' || construct === 'fluency'}>
              <summary>
                <strong>{construct}</strong>
                <OutstandingCounts names={own} norms={cohort.norms} />
              </summary>
              <DataTable
                label={`Features of ${construct}`}
                rows={own}
                columns={featureColumns(features, cohort)}
              />
            </details>
          ))}
        </div>
      )}
    </QueryView>
  );
}

function describeCohort({ size, prompt }: Cohort): string {
  if (size < LEAST_COHORT) {
    return `Norms need at least ${LEAST_COHORT} other analysed responses of this kind.`;
  }
  const others = `${counted(size, 'other response')} ${prompt === null ? 'of this kind' : `to “${prompt}”`}`;
  return `Against ${others}. The band holds their middle half.`;
}

/** Null for a feature that is ordinary, or of which more is neither better nor worse. */
function standingOf(name: string, norm?: FeatureNorm): 'strong' | 'weak' | null {
  const { direction } = FEATURES[name];
  if (!norm || direction === 0) return null;
  const shareBeaten = direction > 0 ? norm.rank : 1 - norm.rank;
  if (shareBeaten <= OUTSTANDING_SHARE) return 'weak';
  return shareBeaten >= 1 - OUTSTANDING_SHARE ? 'strong' : null;
}

function OutstandingCounts({
  names,
  norms,
}: {
  names: readonly string[];
  norms: Cohort['norms'];
}): ReactNode {
  const standings = names.map((name) => standingOf(name, norms[name]));
  const strong = standings.filter((standing) => standing === 'strong').length;
  const weak = standings.filter((standing) => standing === 'weak').length;
  return (
    <>
      <span className="small">{counted(names.length, 'feature')}</span>
      {strong > 0 && <Badge tone="good">{strong} strong</Badge>}
      {weak > 0 && <Badge tone="warning">{weak} weak</Badge>}
    </>
  );
}

function featureColumns(features: FeatureValues, { norms }: Cohort): ColumnRenderers<string> {
  return {
    Feature: (name) => (
      <span title={FEATURES[name].definition}>
        {FEATURES[name].label} <code className="faint">{name}</code>
      </span>
    ),
    Value: (name) => {
      const { unit } = FEATURES[name];
      return `${formatCell(features[name]).text} ${UNSHOWN_UNITS.includes(unit) ? '' : unit}`;
    },
    'Among the others': (name) => name in norms && <NormStrip value={features[name]} norm={norms[name]} />,
    Percentile: (name) => name in norms && <Percentile name={name} norm={norms[name]} />,
  };
}

function NormStrip({ value, norm }: { value: number; norm: FeatureNorm }): ReactNode {
  const [lowest, from, median, to, highest] = norm.percentiles;
  const [fromText, medianText, toText] = [from, median, to].map((end) => formatCell(end).text);
  return (
    <RangeStrip
      label={`Their median is ${medianText}, and their middle half runs from ${fromText} to ${toText}.`}
      axis={[Math.min(lowest, value), Math.max(highest, value)]}
      band={[from, to]}
      value={value}
    />
  );
}

function Percentile({ name, norm }: { name: string; norm: FeatureNorm }): ReactNode {
  const standing = standingOf(name, norm);
  return (
    <>
      {Math.round(100 * norm.rank)}{' '}
      {standing && <Badge tone={standing === 'strong' ? 'good' : 'warning'}>{standing}</Badge>}
    </>
  );
}
