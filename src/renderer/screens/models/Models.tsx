import type { ReactNode } from 'react';
import { FEATURE_SET_NAMES, FEATURES } from '../../../core/features/catalogue';
import { counted, formatCell, type Report } from '../../../core/report/report';
import { LEARNER_NAMES } from '../../../core/scoring/learners';
import type { Card } from '../../../core/scoring/model';
import { act, call, chooseFile, chooseFiles, chooseTarget, useCall, type CallInput } from '../../api';
import { useKept } from '../../store';
import { binder, Button, Select } from '../../ui/controls';
import { Loaded, Screen, Table, Tabs } from '../../ui/layout';
import { ReportView, SaveReport } from '../../ui/ReportView';

export async function score(input: CallInput<'scoring.score'>): Promise<string> {
  const { scored, flagged, leftOut } = await call('scoring.score', input, { label: 'Scoring' });
  return [
    `Scored ${counted(scored, 'response')}, of which ${flagged} are flagged.`,
    ...leftOut.map(({ count, reason }) => `${count} not scored. ${reason}`),
  ].join(' ');
}

export function Models(): ReactNode {
  return (
    <Screen title="Models">
      <Tabs
        label="Models"
        tabs={{
          'Scoring models': <ScoringModels />,
          'Train and study': <Training />,
          Features: <Features />,
          'Speech models': <SpeechModels />,
        }}
      />
    </Screen>
  );
}

function ModelCard({
  card,
  name = card.name,
  isInUse,
  onUse,
}: {
  card: Card;
  name?: string;
  isInUse: boolean;
  onUse(): void;
}): ReactNode {
  const columns: Record<string, (result: Card['results'][number]) => ReactNode> = {
    Trait: ({ trait, stratum }) => `${trait} ${stratum}`,
    Speakers: ({ speakers }) => speakers,
    'r on unseen speakers': ({ r }) => formatCell(r).text,
    'Typical error': ({ error }) => formatCell(error).text,
  };
  return (
    <div className="card stack">
      <div className="row">
        <h2 className="grow">{name}</h2>
        {isInUse && <strong className="analyzed">✓ In use</strong>}
        <Button onPress={onUse}>{isInUse ? 'Score again' : 'Score with it'}</Button>
      </div>
      <p className="faint">{card.description}</p>
      <Table label={`Results of ${name}`} rows={card.results} columns={columns} />
    </div>
  );
}

function ScoringModels(): ReactNode {
  return (
    <Loaded query={useCall('scoring.models', {})}>
      {({ inUse, builtIn, own }) => (
        <div className="stack">
          <div className="row">
            <Button onPress={() => act(async () => score({ path: await chooseFile('A scoring model') }))}>
              Score with a model file…
            </Button>
          </div>
          {own.map(({ id, name, card }) => (
            <ModelCard
              key={id}
              card={card}
              name={name}
              isInUse={id === inUse}
              onUse={() => act(() => score({ id }))}
            />
          ))}
          {builtIn.map((card) => (
            <ModelCard
              key={card.name}
              card={card}
              isInUse={inUse === 'built-in'}
              onUse={() => act(() => score({}))}
            />
          ))}
        </div>
      )}
    </Loaded>
  );
}

function Training(): ReactNode {
  const [recipe, setRecipe] = useKept<Required<CallInput<'scoring.study'>>>('recipe', {
    learner: 'ridge',
    features: 'standard',
    per: 'all',
    source: 'best',
    trait: '',
  });
  const [shown, setShown] = useKept<{ report: Report; path?: string } | null>('training', null);
  const [bind, traits, input] = [
    binder(recipe, setRecipe),
    useCall('agreement.filters', {}).data?.traits ?? [],
    { ...recipe, trait: recipe.trait || undefined },
  ];
  const train = async (): Promise<void> => {
    const path = await chooseTarget('Save the model', 'model', 'earmark-model');
    setShown({
      path,
      report: (await call('scoring.train', { ...input, out: path }, { label: 'Training' })).report,
    });
  };
  return (
    <div className="stack">
      <div className="row wrap bottom">
        <Select label="Learner" {...bind('learner')} options={LEARNER_NAMES} />
        <Select label="Features" {...bind('features')} options={FEATURE_SET_NAMES} />
        <Select
          label="One model for"
          {...bind('per')}
          options={[
            ['all', 'all responses'],
            ['task', 'each task type'],
            ['prompt', 'each prompt'],
          ]}
        />
        <Select
          label="From"
          {...bind('source')}
          options={[
            ['best', 'the best text'],
            ['recognized', 'recognised text'],
          ]}
        />
        <Select label="Trait" {...bind('trait')} options={[['', 'all'], ...traits]} />
        <Button kind="primary" onPress={() => act(train)}>
          Train…
        </Button>
        <Button
          onPress={() =>
            act(async () => setShown({ report: await call('scoring.study', input, { label: 'Studying' }) }))
          }
        >
          Study the features
        </Button>
        {shown?.path && <Button onPress={() => act(() => score({ path: shown.path }))}>Score with it</Button>}
        {shown && <SaveReport report={shown.report} />}
      </div>
      {shown ? (
        <ReportView report={shown.report} />
      ) : (
        <p className="faint">
          Training fits a model to this project's ratings, and checks it on speakers that it has not seen. A
          study compares features and feature sets for one trait.
        </p>
      )}
    </div>
  );
}

function Features(): ReactNode {
  const importList = async (): Promise<string> =>
    `Read ${counted((await call('scoring.importList', { path: await chooseFile('A word list, or a corpus as .txt') })).words, 'word')}.`;
  const columns: Record<string, (name: string) => ReactNode> = {
    Name: (name) => <code>{name}</code>,
    Construct: (name) => FEATURES[name].construct,
    Definition: (name) => FEATURES[name].definition,
    Unit: (name) => FEATURES[name].unit,
    Better: (name) => ['lower', '', 'higher'][FEATURES[name].direction + 1],
  };
  return (
    <div className="stack">
      <div className="row">
        <Button onPress={() => act(importList)}>Import a word list or corpus…</Button>
      </div>
      <Table label="Features" rows={Object.keys(FEATURES)} columns={columns} />
    </div>
  );
}

function SpeechModels(): ReactNode {
  const add = async (): Promise<string> =>
    `Added files of ${(await call('models.add', { paths: await chooseFiles("A model's files") }, { label: 'Checking files' })).join(', ')}.`;
  return (
    <Loaded query={useCall('models.list', {})}>
      {({ folder, models }) => (
        <div className="stack">
          <div className="row">
            <Button onPress={() => act(add)}>Add from files…</Button>
            <span className="faint">For a computer with no network. Models are kept in {folder}.</span>
          </div>
          <Table
            label="Speech models"
            rows={models}
            columns={{
              Name: ({ name, files }) => (
                <span title={files.map(({ address }) => address).join('\n')}>{name}</span>
              ),
              Size: ({ bytes }) => `${Math.round(bytes / 1e6)} MB`,
              Licence: ({ licence }) => licence,
              About: ({ summary }) => summary,
              Action: ({ name, installed, bytesPresent }) => (
                <Button
                  label={`${installed ? 'Remove' : 'Download'} ${name}`}
                  onPress={() =>
                    act(
                      async () =>
                        void (await call(installed ? 'models.remove' : 'models.download', { name })),
                    )
                  }
                >
                  {installed ? 'Remove' : bytesPresent > 0 ? 'Resume' : 'Download'}
                </Button>
              ),
            }}
          />
        </div>
      )}
    </Loaded>
  );
}
