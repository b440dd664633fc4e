import type { ReactNode } from 'react';
import { USUAL_CODES, type RubricDraft, type TraitDraft } from '../../../core/rating/rubric';
import { RUBRIC_TEMPLATES } from '../../../core/rating/templates';
import { call } from '../../api/call';
import { fieldBinder } from '../../ui/binding';
import { Button } from '../../ui/Button';
import { TextField } from '../../ui/fields';
import { MenuButton, type MenuItems } from '../../ui/MenuButton';
import { ScreenSection } from '../../ui/Screen';
import { SetupForm } from './SetupForm';
import { TemplateGallery } from './TemplateGallery';
import { TraitEditor } from './TraitEditor';
import type { SavedSetup } from './types';
import { useUnsavedEdits } from './useUnsavedEdits';

type NamedRubric = RubricDraft & { readonly name: string };

/** It has no id until it is saved. A saved trait keeps its id, and so its ratings, whatever it is renamed to. */
const BLANK_TRAIT: TraitDraft = { name: '', weight: 1, scale: { min: 1, max: 5, step: 1 }, levels: [] };
const BLANK_RUBRIC: NamedRubric = { name: 'Rubric', traits: [], codes: USUAL_CODES, isInferred: false };

export function RubricTab({ saved }: { saved: SavedSetup['rubric'] }): ReactNode {
  const edits = useUnsavedEdits<NamedRubric>('rubric', saved ?? BLANK_RUBRIC);
  const rubric = edits.value;
  const bind = fieldBinder(rubric, edits.change);
  const { value: traits, onChange: setTraits } = bind('traits');

  const startFrom = (name: string): void => edits.change({ name, ...RUBRIC_TEMPLATES[name] });
  const templateItems: MenuItems = {};
  for (const name of Object.keys(RUBRIC_TEMPLATES)) templateItems[name] = () => startFrom(name);

  async function save(): Promise<string> {
    const codes = rubric.codes.filter((code) => code.trim() !== '');
    const version = await call('setup.saveRubric', { ...rubric, codes });
    return `Saved as version ${version}.`;
  }

  const hint =
    'Saving makes a new version. A renamed trait keeps its ratings. You are asked first if any would stop counting.';
  return (
    <SetupForm label="Save rubric" hint={hint} edits={edits} save={save}>
      <div className="row top-aligned">
        <TextField label={saved ? `Name (version ${saved.version})` : 'Name'} {...bind('name')} />
        <span className="grow" />
        <MenuButton label="Start from a template" items={templateItems} />
        <Button onPress={() => setTraits([...traits, BLANK_TRAIT])}>Add trait</Button>
      </div>
      {traits.length === 0 && <TemplateGallery onChoose={startFrom} />}
      {traits.map((trait, index) => (
        <TraitEditor
          key={index}
          name={`traits.${index}`}
          trait={trait}
          onChange={(changed) => setTraits(traits.with(index, changed))}
          onRemove={() => setTraits(traits.toSpliced(index, 1))}
        />
      ))}
      <div className="settings">
        <ScreenSection title="Codes" hint="A rater gives one in place of scores.">
          <TextField
            label="Codes for responses that cannot be scored, one to a line"
            rows={4}
            value={rubric.codes.join('\n')}
            onChange={(text) => edits.change({ ...rubric, codes: text.split('\n') })}
          />
        </ScreenSection>
      </div>
    </SetupForm>
  );
}
