/** Side by side with other tools: `npx tsx bench/peers.ts [part…]`. Nothing else should be running. */
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { librispeech, records, speechocean, type Utterance } from '../scripts/lib/corpora';
import { seededRandom } from '../src/core/random';
import {
  COMMAND,
  earmark,
  errorRate,
  joined,
  recognizedIn,
  responseTable,
  runParts,
  SCRATCH,
  seconds,
  show,
} from './lib/run';

const PEER = resolve(process.env.EARMARK_DATA ?? '', 'tools', 'whisperx-peer');

/** Earmark's time is the whole of `analyze`, with start-up. The peers' times leave their start-up out. */
async function race(name: string, utterances: readonly Utterance[]): Promise<void> {
  const [table, project, memory] = [
    responseTable(name, utterances),
    join(SCRATCH, name),
    join(SCRATCH, 'memory'),
  ];
  earmark('import', project, table);
  const ours = seconds(() =>
    execFileSync('time', ['-f', '%M', '-o', memory, process.execPath, COMMAND, 'analyze', project], {
      stdio: 'ignore',
    }),
  );
  show(
    `${name}: Earmark, seconds, WER, peak MB`,
    ours,
    errorRate(utterances, await recognizedIn(project)),
    Number(readFileSync(memory, 'utf8')) / 1024,
  );
  for (const [peer, ...options] of [['faster-whisper', '--no-align'], ['WhisperX']]) {
    const out = join(SCRATCH, `${name}-${peer}`);
    const printed = execFileSync(PEER, [table, out, 'base', ...options], {
      encoding: 'utf8',
      stdio: ['ignore', 'pipe', 'ignore'],
    });
    const { audioSeconds, workSeconds } = JSON.parse(printed.slice(printed.lastIndexOf('{')));
    const texts = new Map(
      (await records(join(out, 'transcripts.csv'))).map((row) => [row.response_id, Object.values(row)[1]]),
    );
    show(
      `${name}: ${peer}, seconds, WER, ratio, audio seconds`,
      workSeconds,
      errorRate(utterances, texts),
      workSeconds / ours,
      audioSeconds,
    );
  }
}

await runParts({
  async long() {
    await race('long', await joined(await librispeech('test-other'), 45, 60));
  },

  async short() {
    await race(
      'short',
      (await speechocean()).filter((_, index) => index % 41 === 3),
    );
  },

  async wer() {
    const random = seededRandom(1);
    const word = (): string => `w${Math.floor(random() ** 3 * 5000)}`;
    const said = Array.from({ length: 50_000 }, () => Array.from({ length: 20 }, word));
    const heard = said.map((words) =>
      words.flatMap((one) =>
        random() < 0.8 ? [one] : [[], [word()], [one, word()]][Math.floor(3 * random())],
      ),
    );
    const [reference, hypothesis] = [said, heard].map((lines, side) => {
      const path = join(SCRATCH, `${side}.trn`);
      writeFileSync(
        path,
        lines.map((words, index) => `${words.join(' ')} (s${index % 50}_${index})\n`).join(''),
      );
      return path;
    });
    show(
      'A million made-up words: Earmark, seconds',
      seconds(() => earmark('wer', reference, hypothesis, '--json')),
    );
    show(
      'A million made-up words: sclite, seconds',
      seconds(() =>
        execFileSync(
          'sctk',
          ['sclite', '-r', reference, '-h', hypothesis, '-i', 'spu_id', '-o', 'rsum', 'stdout'],
          { stdio: 'ignore' },
        ),
      ),
    );
  },
});
