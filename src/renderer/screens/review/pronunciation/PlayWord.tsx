import type { ReactNode } from 'react';
import { Button } from '../../../ui/Button';

export function PlayWord({ word, onPress }: { word: string; onPress(): void }): ReactNode {
  return (
    <Button kind="quiet" label={`Play ${word}`} onPress={onPress}>
      <span className="play-mark">▶</span>
      {word}
    </Button>
  );
}
