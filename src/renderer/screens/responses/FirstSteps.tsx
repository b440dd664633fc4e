import type { ReactNode } from 'react';
import { useCall } from '../../api';
import { screen, setUp } from '../../navigation';
import { Button } from '../../ui/controls';

/** The way from imported responses to a round that people can rate in. It goes once rating has begun. */
export function FirstSteps(): ReactNode {
  const progress = useCall('setup.progress', {}).data;
  if (!progress || progress.hasBegun) return null;
  const steps: [text: string, isDone: boolean, go: () => void][] = [
    ['Set a rubric', progress.hasRubric, () => setUp('Rubric')],
    ['Add raters', progress.hasRaters, () => setUp('People')],
    ['Assign the work', false, () => screen.set('Raters')],
  ];
  return (
    <div className="row first-steps">
      To have people rate these:
      {steps.map(([text, isDone, go], index) => (
        <Button key={text} kind="quiet" onPress={go}>
          {isDone ? '✓' : `${index + 1}.`} {text}
        </Button>
      ))}
    </div>
  );
}
