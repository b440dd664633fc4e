import { expect, test } from 'vitest';
import {
  carryTiming,
  pendingStretches,
  textOfStretch,
  timelineOf,
  timingOf,
  withStretchAligned,
} from '../../../src/core/alignment/provisional';
import { excerpt } from '../../../src/core/signal/sampling';
import { parsePlayableAudio } from '../../../src/renderer/player/wav';
import { analyzedProject, PASSAGE, tokenOf, untranscribedPair } from '../../support/analysis';
import { exported } from '../../support/earmark';

test('a preview stores nothing, and gives the features and scores that saving then gives', async () => {
  const { api, rowOf } = await untranscribedPair();
  await api.call('session.signIn', { id: 'ann' });
  const token = await tokenOf(api, 'passage');
  const text = PASSAGE.replace('three books', 'three big books');
  const wordsBefore = await exported(api, 'words');

  const preview = await api.call('transcripts.preview', { token, text });
  expect(preview.timeline.words.map((word) => word.text).join(' ')).toBe(text);
  expect(await exported(api, 'words')).toEqual(wordsBefore);

  await api.call('transcripts.save', { token, parent: null, text });
  await api.call('transcripts.analyze', { token });
  const { timeline } = await api.call('transcripts.open', { token });
  expect(timeline.words.map((word) => word.text).join(' ')).toBe(text);
  const features = await rowOf('features', 'passage');
  expect(Number(features.wpsec)).toBeCloseTo(preview.features.wpsec, 6);
  const { score } = await rowOf('score-details', 'passage');
  expect(Number(score)).toBeCloseTo(preview.scores[0].value, 6);
});

test('a word that cannot be looked up comes with a proposed pronunciation, until it is in the dictionary', async () => {
  const { api } = await analyzedProject([{ response_id: 'a', transcript: 'a text' }]);
  const token = await tokenOf(api, 'a');
  const edit = { token, text: 'We visited Blorptown, in Blorptown county.' };

  const before = await api.call('transcripts.preview', edit);
  expect(before.unknownWords).toEqual([{ word: 'blorptown', proposal: expect.stringMatching(/^B L /) }]);

  await api.call('dictionary.save', { word: 'Blorptown', pronunciation: before.unknownWords[0].proposal });
  const after = await api.call('transcripts.preview', edit);
  expect(after.unknownWords).toEqual([]);
});

test('a word that is timed within its stretch lies where aligning the whole puts it', async () => {
  const { api } = await untranscribedPair();
  await api.call('session.signIn', { id: 'ann' });
  const token = await tokenOf(api, 'passage');
  const { duration } = await api.call('transcripts.open', { token });
  const whole = await api.call('transcripts.preview', { token, text: PASSAGE });
  const mistaken = await api.call('transcripts.preview', {
    token,
    text: PASSAGE.replace('three books', 'trees'),
  });

  const carried = carryTiming(timingOf(mistaken.timeline, []), PASSAGE, []);
  const [stretch] = pendingStretches(carried, duration);
  expect(stretch.span.end - stretch.span.start).toBeLessThan(duration / 2);
  const { samples, sampleRate } = parsePlayableAudio(await api.call('media.audio', { token }));
  const aligned = await api.call('transcripts.alignStretch', {
    token,
    samples: excerpt(samples, stretch.span, sampleRate),
    sampleRate,
    ...textOfStretch(carried, stretch),
  });

  const books = ({ words }) => words.find(({ form }) => form === 'books').time;
  const provisional = timelineOf(withStretchAligned(carried, stretch, aligned));
  expect(books(provisional).start).toBeCloseTo(books(whole.timeline).start, 1);
  expect(books(provisional).end).toBeCloseTo(books(whole.timeline).end, 1);
});
