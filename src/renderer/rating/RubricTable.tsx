import type { ReactNode } from 'react';
import type { Level, Rubric, Scores } from '../../core/rating/rubric';
import { act } from '../api';
import { fetchAudio, playBlob } from '../player/audio';
import { Button } from '../ui/controls';

let benchmark: HTMLAudioElement | undefined;

function toggleBenchmark(token: string): void {
  if (benchmark && !benchmark.paused) return benchmark.pause();
  act(
    async () => void (benchmark = playBlob(new Blob([(await fetchAudio(token)).wav], { type: 'audio/wav' }))),
  );
}

/** Highest first. */
export function describedLevels(levels: readonly Level[]): Level[] {
  return levels
    .filter(({ text, benchmarks }) => text || benchmarks.length > 0)
    .sort((a, b) => b.score - a.score);
}

export function LevelText({ level, isChosen }: { level: Level; isChosen: boolean }): ReactNode {
  return (
    <p className={isChosen ? 'level chosen' : 'level'}>
      <b>{level.score}</b> {level.text}
      {level.benchmarks.map((token, index) => (
        <Button key={token} kind="quiet" onPress={() => toggleBenchmark(token)}>
          ▶ Example {index + 1}
        </Button>
      ))}
    </p>
  );
}

/** The whole rubric at a glance, with the chosen levels marked. */
export function RubricTable({ rubric: { traits }, scores }: { rubric: Rubric; scores: Scores }): ReactNode {
  return (
    <div className="rubric">
      {traits
        .filter(({ levels }) => describedLevels(levels).length > 0)
        .map(({ name, levels }) => (
          <section key={name}>
            <h2>{name}</h2>
            {describedLevels(levels).map((level) => (
              <LevelText key={level.score} level={level} isChosen={level.score === scores[name]} />
            ))}
          </section>
        ))}
    </div>
  );
}
