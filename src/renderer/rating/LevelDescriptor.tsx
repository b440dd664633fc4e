import type { ReactNode } from 'react';
import type { RubricLevel } from '../../core/rating/rubric';
import { useStore } from '../state/store';
import { Button } from '../ui/Button';
import { playingBenchmark, toggleBenchmark } from './benchmark-playback';

/** The levels that have a text or a benchmark, highest first. */
export function describedLevels(levels: readonly RubricLevel[]): RubricLevel[] {
  const described = levels.filter(({ text, benchmarks }) => text || benchmarks.length > 0);
  return described.sort((a, b) => b.score - a.score);
}

/** What a score means, with a button to play each of its benchmark responses. */
export function LevelDescriptor({ level, isChosen }: { level: RubricLevel; isChosen: boolean }): ReactNode {
  const playingToken = useStore(playingBenchmark)?.token;
  return (
    <p className={isChosen ? 'level chosen' : 'level'}>
      <b>{level.score}</b> {level.text}
      {level.benchmarks.map((token, index) => (
        <Button key={token} kind="quiet" onPress={() => toggleBenchmark(token)}>
          {token === playingToken ? '■' : '▶'} Example {index + 1}
        </Button>
      ))}
    </p>
  );
}
