/** The built-in models, on the demo's synthetic speech. Scores run from 0 to 10, and the experts' SD is about 1.5. */
import { expect, test } from 'vitest';
import { noise } from '../../../scripts/lib/degrade';
import { FEATURES, isHolistic } from '../../../src/core/features/catalogue';
import { concatenated } from '../../../src/core/matrix';
import { seededRandom } from '../../../src/core/random';
import {
  analyzedProject,
  PASSAGE,
  ratedReadings,
  samplesOf,
  soundFile,
  STANDARD_AUDIO,
} from '../../support/analysis';
import { demoAudio, exported } from '../../support/earmark';

const silence = (seconds) => new Float32Array(16_000 * seconds);
const joined = (...parts) => soundFile(concatenated(parts));

test('the same reading scores alike after silence or noise, and twice over', async () => {
  const speech = concatenated([silence(0.5), await samplesOf(demoAudio('S03-passage')), silence(0.5)]);
  const hiss = noise(160_000, -55, seededRandom(1));
  const { rowOf } = await analyzedProject([
    { response_id: 'plain', audio: joined(speech), reference_text: PASSAGE },
    { response_id: 'late', audio: joined(silence(3), speech), reference_text: PASSAGE },
    { response_id: 'hissing', audio: joined(hiss, speech, hiss), reference_text: PASSAGE },
    { response_id: 'twice', audio: joined(speech, speech), reference_text: `${PASSAGE} ${PASSAGE}` },
  ]);

  const plain = await rowOf('scores', 'plain');
  const shiftOf = async (id) => Math.abs((await rowOf('scores', id)).total - plain.total);
  expect(await shiftOf('late')).toBeLessThan(0.05);
  expect(await shiftOf('hissing')).toBeLessThan(0.05);
  expect(await shiftOf('twice')).toBeLessThan(0.25);
});

test('a transcript that spells out misreadings raises no score, and says what was said', async () => {
  const asked = PASSAGE.replace('box', 'fox').replace('books', 'hooks');
  const reading = { audio: STANDARD_AUDIO, reference_text: asked };
  const { api, rowOf } = await analyzedProject([
    { response_id: 'bare', ...reading },
    { response_id: 'spelled', ...reading, transcript: PASSAGE },
  ]);

  const bare = await rowOf('scores', 'bare');
  const spelled = await rowOf('scores', 'spelled');
  for (const trait of ['accuracy', 'fluency', 'prosodic', 'total']) {
    expect(Number(spelled[trait]), trait).toBeLessThanOrEqual(Number(bare[trait]));
  }

  const { words } = await api.call('scoring.pronunciation', { id: 'spelled' });
  const fox = words.find(({ form }) => form === 'fox');
  expect(fox).toMatchObject({ label: 'mispronounced', saidInstead: 'box' });
  expect(fox.phones[0]).toMatchObject({ phone: 'F', heard: 'B' });
});

test('an answer that is mostly silence scores far lower, and a short one has a wider interval', async () => {
  const speech = await samplesOf(STANDARD_AUDIO);
  const halves = [speech.subarray(0, speech.length / 2), speech.subarray(speech.length / 2)];
  const { api, rowOf } = await analyzedProject([
    { response_id: 'steady', audio: STANDARD_AUDIO },
    { response_id: 'stalled', audio: joined(halves[0], silence(40), halves[1]) },
    { response_id: 'short', audio: joined(speech.subarray(0, 48_000)) },
  ]);

  const [steady, stalled, short] = await Promise.all(
    ['steady', 'stalled', 'short'].map((id) => rowOf('score-details', id)),
  );
  expect(Number(stalled.score)).toBeLessThan(0.6 * steady.score);
  expect(short.score - short.low).toBeGreaterThan(steady.score - steady.low);

  const { machine } = await api.call('responses.review', { id: 'stalled' });
  expect(machine.scores[0].reasons[0]).toMatchObject({ feature: 'pauseShare' });
});

test('every reason is a named feature, and counts in its documented direction', async () => {
  const { api } = await ratedReadings();
  const reviews = await Promise.all(
    ['S01', 'S02', 'S04'].map((speaker) => api.call('responses.review', { id: `${speaker}-passage` })),
  );
  const reasons = reviews.flatMap(
    ({ machine }) => machine.scores.find(({ trait }) => trait === 'total').reasons,
  );

  expect(reasons.length).toBeGreaterThan(9);
  for (const reason of reasons) {
    expect(isHolistic(reason.feature)).toBe(false);
    for (const other of reasons.filter(({ feature }) => feature === reason.feature)) {
      const gain = (other.points - reason.points) * (other.value - reason.value);
      expect(gain * FEATURES[reason.feature].direction, reason.feature).toBeGreaterThanOrEqual(0);
    }
  }
});

test("a speaker's sounds to work on come from all of their responses", async () => {
  const asked = PASSAGE.replace('box', 'fox');
  const reading = { speaker_id: 'kim', audio: STANDARD_AUDIO, reference_text: asked };
  const { api } = await analyzedProject(['one', 'two'].map((response_id) => ({ response_id, ...reading })));

  const { sounds, responseCount } = await api.call('scoring.pronunciation', { id: 'one' });
  expect(responseCount).toBe(2);
  expect(sounds).toContainEqual(expect.objectContaining({ sound: 'F', weakCount: 2, heard: 'B' }));
  expect(await exported(api, 'sounds')).toContainEqual(
    expect.objectContaining({ speaker_id: 'kim', sound: 'F', heard: 'B', examples: 'fox (one)' }),
  );
});
