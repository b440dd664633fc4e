import type { ReactNode } from 'react';
import { formatCell } from '../../../core/report/format';
import { runScoringJob } from '../../actions/scoring';
import type { CallInput, CallOutput } from '../../api/call';
import { chooseFile } from '../../api/file-dialogs';
import { runAction } from '../../api/notices';
import { useCall } from '../../api/queries';
import { goToTraining } from '../../state/navigation';
import { Button, LinkButton } from '../../ui/Button';
import { DataTable, type ColumnRenderers } from '../../ui/DataTable';
import { QueryView } from '../../ui/QueryView';
import { Badge, Callout } from '../../ui/tones';

type ModelCard = CallOutput<'scoring.models'>['builtIn'][number];

const RESULT_COLUMNS: ColumnRenderers<ModelCard['results'][number]> = {
  Trait: ({ trait, stratum }) => `${trait} ${stratum}`,
  Speakers: ({ speakers }) => speakers,
  'r on unseen speakers': ({ r }) => formatCell(r).text,
  'Typical error': ({ error }) => formatCell(error).text,
};

async function scoreWithFile(): Promise<string> {
  const path = await chooseFile('A scoring model');
  return runScoringJob({ path });
}

export function ScoringModelsTab(): ReactNode {
  const query = useCall('scoring.models', {});
  return (
    <QueryView query={query}>
      {({ inUse, builtIn, own }) => (
        <div className="stack">
          <div className="row">
            <p className="faint grow">
              A model gives each analysed response a score. Whether that counts in results is a rule, in
              Set-up.
            </p>
            <Button onPress={() => runAction(scoreWithFile)}>Score with a model file…</Button>
          </div>
          <div className="columns">
            {own.map(({ id, ...details }) => (
              <ModelCardView key={id} {...details} model={{ id }} isInUse={id === inUse} />
            ))}
            {builtIn.map((card) => (
              <ModelCardView
                key={card.name}
                name={card.name}
                card={card}
                model={{}}
                isInUse={inUse === 'built-in'}
              />
            ))}
          </div>
        </div>
      )}
    </QueryView>
  );
}

interface CardProps {
  readonly name: string;
  readonly card: ModelCard;
  /** What its button scores with. */
  readonly model: CallInput<'scoring.score'>;
  readonly isInUse: boolean;
  readonly isOutdated?: boolean;
}

function ModelCardView({ name, card, model, isInUse, isOutdated }: CardProps): ReactNode {
  return (
    <div className="card stack">
      <div className="row">
        <h2 className="grow">{name}</h2>
        {isInUse && <Badge tone="good">✓ In use</Badge>}
        <Button onPress={() => runAction(() => runScoringJob(model))}>
          {isInUse ? 'Score again' : 'Score with it'}
        </Button>
      </div>
      {isOutdated && (
        <Callout tone="warning">
          It learned from features that this version measures differently, so it scores no new analysis.{' '}
          <LinkButton onPress={goToTraining}>Train it again</LinkButton>
        </Callout>
      )}
      <p className="faint">{card.description}</p>
      <DataTable label={`Results of ${name}`} rows={card.results} columns={RESULT_COLUMNS} />
    </div>
  );
}
