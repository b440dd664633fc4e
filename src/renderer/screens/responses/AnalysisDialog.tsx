import { useState, type ReactNode } from 'react';
import { LANGUAGE_CODES, LANGUAGES } from '../../../core/text/language';
import { runAnalysisJob } from '../../actions/analysis';
import type { CallOutput } from '../../api/call';
import { chooseFile, chooseFolder } from '../../api/file-dialogs';
import { runActionAfterDialog, showError } from '../../api/notices';
import { useCall } from '../../api/queries';
import { fieldBinder } from '../../ui/binding';
import { Button } from '../../ui/Button';
import { Dialog, type ClosableProps } from '../../ui/Dialog';
import { NumberField, Select } from '../../ui/fields';

const LANGUAGE_OPTIONS = LANGUAGE_CODES.map((code) => ({ value: code, text: LANGUAGES[code].name }));
const LEAST_PAUSE_SECONDS = 0.01;

/** It opens once the saved settings are known, since its fields start from them. */
export function AnalysisDialog({ onClose }: ClosableProps): ReactNode {
  const saved = useCall('analysis.settings', {}).data;
  return saved && <SettingsDialog saved={saved} onClose={onClose} />;
}

interface Props extends ClosableProps {
  readonly saved: CallOutput<'analysis.settings'>;
}

function SettingsDialog({ saved, onClose }: Props): ReactNode {
  // A saved adaptation is known by its id, but a new one is asked for by its path.
  const { adaptation: _id, adaptationName, ...savedSettings } = saved;
  const [settings, setSettings] = useState(savedSettings);
  // Undefined keeps the adaptation that is in use, and null switches it off.
  const [adaptation, setAdaptation] = useState<string | null>();
  const bind = fieldBinder(settings, setSettings);
  const bindPause = fieldBinder(settings.pauses, bind('pauses').onChange, 'pauses');

  const models = useCall('models.list', {}).data?.models ?? [];
  const recognizers = models.filter(
    ({ engine, languages }) => engine !== 'voice' && languages.includes(settings.language),
  );
  const recognizerNames = new Set([...recognizers.map(({ name }) => name), settings.recognizer]);
  const chosenRecognizer = recognizers.find(({ name }) => name === settings.recognizer);
  const shownAdaptation = adaptation === undefined ? adaptationName : adaptation;

  function chooseRecognizerFolder(): void {
    chooseFolder('A sherpa-onnx model').then(bind('recognizer').onChange, showError);
  }

  function chooseAdaptation(): void {
    chooseFile('An adaptation').then(setAdaptation, showError);
  }

  async function saveAndAnalyse(): Promise<void> {
    runActionAfterDialog(() => runAnalysisJob({ ...settings, adaptation }));
  }

  return (
    <Dialog
      title="Analysis settings"
      onClose={onClose}
      confirm={{ label: 'Save and analyse', run: saveAndAnalyse }}
    >
      <div className="row wrap top-aligned">
        <Select label="Language" {...bind('language')} options={LANGUAGE_OPTIONS} />
        <Select label="Recogniser" {...bind('recognizer')} options={[...recognizerNames]} />
        <Button onPress={chooseRecognizerFolder}>From a folder…</Button>
        <NumberField label="Beam width" minValue={1} maxValue={16} step={1} {...bind('beam')} />
      </div>
      <p className="faint">{chosenRecognizer?.summary} A wider beam makes fewer errors, and is slower.</p>
      <div className="field-grid">
        <NumberField label="Silence (s)" minValue={LEAST_PAUSE_SECONDS} {...bindPause('silence')} />
        <NumberField label="Long silence (s)" minValue={LEAST_PAUSE_SECONDS} {...bindPause('longSilence')} />
        <NumberField
          label="Utterance break (s)"
          minValue={LEAST_PAUSE_SECONDS}
          {...bindPause('utteranceBreak')}
        />
      </div>
      <div className="row">
        <span>Adaptation: {shownAdaptation ?? 'none'}</span>
        <Button onPress={chooseAdaptation}>Choose…</Button>
        <Button isDisabled={!shownAdaptation} onPress={() => setAdaptation(null)}>
          Switch off
        </Button>
      </div>
      <p className="faint">
        After a change every response is analysed again. Ratings and corrected transcripts are never touched.
      </p>
    </Dialog>
  );
}
