import { writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { formatOfFile, TRANSCRIPT_FORMATS } from '../../../../src/core/formats/transcript-formats';
import { readInputs } from '../../../../src/main/responses/import/read';
import { exported, fileWith, newProject, projectWith } from '../../../support/earmark';
import { expectToSurviveDamage } from '../../../support/fuzz';

const clock = (seconds) => `00:00:${String(seconds).padStart(2, '0')}.000`;
const cues = (texts) =>
  texts.map((text, index) => `${index + 1}\n${clock(index)} --> ${clock(index + 1)}\n${text}\n`);
const srt = (...texts) => cues(texts).join('\n');
const vtt = (...texts) => `WEBVTT\n\n${srt(...texts)}`;

/** Each label lasts a second. */
function textGrid(tiers) {
  const parts = Object.entries(tiers).map(([name, texts]) => {
    const labels = texts.map((text, index) => `${index} ${index + 1} "${text}"`);
    return `"IntervalTier" "${name}" 0 9 ${texts.length}\n${labels.join('\n')}`;
  });
  return `File type = "ooTextFile"\n"TextGrid" 0 9 <exists> ${parts.length}\n${parts.join('\n')}\n`;
}

async function read(name, content, options = {}) {
  const [{ responses }] = await readInputs([fileWith(name, content)], options);
  return responses[0];
}

const ASKED = '[other: Is it far?] It is near.';
const CHAT = `@UTF8
@Begin
@Participants:\tCHI Kim Target_Child, INV Investigator
*INV:\tIs it far ? \u00150_900\u0015
%mor:\tcop|be
*CHI:\tIt is
\tnear . \u00151000_2000\u0015
@End
`;

const SAMPLES = [
  ['pauses.TextGrid', textGrid({ words: ['sil', 'we', 'sp', '<p:>', 'go', '#'] }), 'we go'],
  ['zoom.vtt', vtt('Jo Teacher: Is it far?', 'kim: It is', 'kim: near.'), ASKED],
  ['teams.vtt', vtt('<v Jo>Is it far?</v>', '<v Lee, Kim>It is near.</v>'), ASKED],
  ['alone.vtt', vtt('Kim Lee: It is near.'), 'It is near.'],
  ['colon.vtt', vtt('I like two things: tea', 'and milk'), 'I like two things: tea and milk'],
  ['numbered.srt', srt('[SPEAKER_01]: Is it far?', '[SPEAKER_00]: It is near.'), ASKED],
  ['roles.TextGrid', textGrid({ Interviewer: ['Is it far?'], Kim: ['', 'It is near.'] }), ASKED],
  [
    'aligned.TextGrid',
    textGrid({
      'Examiner - words': ['Go'],
      'Examiner - phones': ['G'],
      'Kim - phones': ['', 'Y'],
      'Kim - words': ['', 'yes'],
    }),
    '[other: Go] yes',
  ],
  ['layers.TextGrid', textGrid({ English: ['It is near.'], French: ["C'est près."] }), 'It is near.'],
  [
    'turns.txt',
    'Interview 3\n\nExaminer: Is it far?\nStudent: It is\nnear.',
    '[other: Interview 3 Is it far?] It is near.',
  ],
  ['headings.txt', 'Jo  0:01\nIs it far?\n\nKim  0:03\nIt is near.\n', ASKED],
  ['otter.txt', 'Jo  0:01\nIs it far?\n\nKim  0:03\nIt is near.\n\nTranscribed by https://otter.ai\n', ASKED],
  ['saved.txt', '[Jo Park] 10:01:02\nIs it far?\n\n[Kim] 10:01:05\nIt is near.\n', ASKED],
  [
    'word.txt',
    'Audio file\nkim.m4a\nTranscript\n00:00:01 Speaker 1\nIs it far?\n00:00:03 Speaker 2\nIt is near.\n',
    ASKED,
  ],
  ['stamped.txt', '00:00:01 Yes\n00:00:03 It is near.\n', 'Yes It is near.'],
  ['video.txt', '0:00\nwe go\n0:03\nby bus\n', 'we go by bus'],
  ['wrapped.txt', 'I get up at\n7:30\nevery day.\n', 'I get up at 7:30 every day.'],
  [
    'teams.txt',
    '0:0:0.0 --> 0:0:2.340\nJo Park\nIs it far?\n0:0:3.0 --> 0:0:5.120\nLee, Kim\nIt is near.\n',
    ASKED,
  ],
  ['captions.txt', srt('We go', 'by bus.'), 'We go by bus.'],
  ['voices.txt', vtt('<v Jo>Is it far?', '<v Kim>It is near.'), ASKED],
  ['meet.srt', srt('(Jo Park)\nIs it far?', '(Kim Lee)\nIt is', '()\nnear.'), ASKED],
  ['number.vtt', vtt('Dr. Jo Park (she/her): Is it far?', '20271234 - Kim Lee - Room 2: It is near.'), ASKED],
  ['unknown.vtt', vtt('Jo Park: Is it far?', 'kim: It', 'is', 'kim: near.'), ASKED],
  ['small.txt', 'jo: Is it far?\nkim: It is\nkim: near.\n', ASKED],
  ['list.txt', 'my sport: tennis\nmy food: rice\n', 'my sport: tennis my food: rice'],
  ['tabs.txt', 'Examiner\tIs it far?\nCandidate\tIt is near.\n', ASKED],
  ['f4.txt', 'I: Is it far? #00:00:02-3#\n\nB: It is (2 sec) near. #00:00:05-1#\n', ASKED],
  [
    'elan.txt',
    'Kim\t\t00:00:02.500\t2.5\t00:00:05.000\t5.0\t00:00:02.500\t2.5\tIt is near.\n' +
      'Jo\t\t00:00:00.500\t0.5\t00:00:02.000\t2.0\t00:00:01.500\t1.5\tIs it far?\n',
    ASKED,
  ],
  ['praat.txt', 'tmin\ttier\ttext\ttmax\n0\tphones\tw\t0.2\n0\twords\twe\t0.5\n0.5\twords\tgo\t1\n', 'we go'],
  ['loudness.TextGrid', textGrid({ silences: ['silent', 'sounding'], Kim: ['', 'we go'] }), 'we go'],
  ['talk.stm', 'talk 1 examiner 0 1 Is it far?\ntalk 1 kim 1 2 It is near.\n', ASKED],
  ['talk.cha', CHAT, ASKED],
  [
    'rolling.vtt',
    vtt(' \nwe<00:00:00.500><c> go</c>', 'we go\n ', 'we go\nby bus', 'by bus\ntoday'),
    'we go by bus today',
  ],
  ['growing.srt', srt('we go', 'we go by', 'we go by bus'), 'we go by bus'],
  ['lit.srt', srt('<u>we</u> go on', 'we <u>go</u> on', 'we go <u>on</u>', '<u>Yes</u>'), 'we go on Yes'],
  ['twice.srt', srt('No way.', 'No way.', 'No way.'), 'No way. No way. No way.'],
  ['stutter.srt', srt('I', 'I', 'I', 'go'), 'I I I go'],
  ['tokens.srt', srt('', ' It', "'s", ' un', 'usual', '.'), "It's unusual."],
  [
    'events.srt',
    srt('(birds in the distance)', '*coughs* We go. (clears throat)'),
    '[birds in the distance] [cough] We go. [clears throat]',
  ],
  ['references.vtt', vtt('it&#39;s a r&eacute;sum&#xE9;'), "it's a résumé"],
  ['audacity.txt', '0.1\t1\twe go\n\\\t100.0\t3000.0\n1\t1.2\t\n1,2\t2\ton\n', 'we go on'],
  ['commas.txt', 'start,end,label\n0.1,1,"we go"\n1,2.5,on\n', 'we go on'],
  ['semicolons.txt', '1,0E-01;1;we go\n"1";"2,5";"on"\n', 'we go on'],
  ['counts.txt', '1,200 people came.\n3,400 left.\n', '1,200 people came. 3,400 left.'],
  ['styled.txt', '<b>we</b>&nbsp;go', 'we go'],
  ['scores.lab', '0 2000000 sil -10.5\n2000000 5000000 we -90.25\n5000000 9000000 go -7.0\n', 'we go'],
  [
    'phones.lab',
    '0 2000000 w -1.5 we\n2000000 5000000 iy -9.2\n5000000 6000000 sp -1.0\n6000000 9000000 ow -7.0 oh\n',
    'we oh',
  ],
  ['printed.txt', '[00:00.000 --> 00:01.000]  We go\n[00:01.000 --> 00:02.000]  on.\n', 'We go on.'],
  [
    'ordered.TextGrid',
    '"Praat chronological TextGrid text file"\n0 2 ! Time domain.\n1\n"IntervalTier" "words" 0 2\n1 0 1 "we"\n1 1 2 "go"',
    'we go',
  ],
];

test.each(SAMPLES)('%s gives only words', async (name, content, transcript) => {
  expect(await read(name, content)).toMatchObject({ transcript });
  expect(await read(name, `\ufeff${content.replaceAll('\n', '\r\n')}`)).toMatchObject({ transcript });
});

test.each(SAMPLES)(
  '%s, when damaged, is refused or can be written in every format',
  async (name, content) => {
    const convert = (damaged) => {
      const entries = TRANSCRIPT_FORMATS[formatOfFile(name)].read('file', damaged, 'id').slice(0, 1);
      return entries.flatMap((entry) => Object.values(TRANSCRIPT_FORMATS).map(({ write }) => write([entry])));
    };
    await expectToSurviveDamage(content, convert, 60);
  },
);

test("the words between an aligner's pause labels keep their times", async () => {
  const { overrides } = await read('a.TextGrid', textGrid({ words: ['sil', 'we', 'sp', 'go'] }));
  expect(overrides).toEqual([
    { index: 0, time: { start: 1, end: 2 } },
    { index: 1, time: { start: 3, end: 4 } },
  ]);
});

test('an odd line among timed labels is refused, with its number', async () => {
  await expect(read('a.txt', '0\t1\twe\noops\n1\t2\tgo\n')).rejects.toThrow(
    'a.txt, line 2: expected a start',
  );
});

test('a binary TextGrid is read, and refused if it is cut short', async () => {
  const double = (value) => Buffer.from(new Float64Array([value]).buffer).reverse();
  const bytes = Buffer.concat(
    [
      ...['ooBinaryFile\x08TextGrid', double(0), double(1), '\x01\0\0\0\x01'],
      ...['\x0cIntervalTier\0\x05words', double(0), double(1), '\0\0\0\x01'],
      ...[double(0), double(1), '\xff\xff\0\x02\0t\0\xe9'],
    ].map((part) => Buffer.from(part, 'latin1')),
  );
  expect(await read('a.TextGrid', bytes)).toMatchObject({ transcript: 'té' });
  for (let length = 12; length < bytes.length; length += 7) {
    await expect(read('a.TextGrid', bytes.subarray(0, length))).rejects.toThrow('the file ends where');
  }
});

test('where the candidate is not plain, the import asks, and takes each kind of answer', async () => {
  const paths = [fileWith('pair.vtt', vtt('Ana Ruiz: I like tea.', 'Bo: I like milk.'))];
  const { api } = await newProject();
  await expect(api.call('import.run', { paths })).rejects.toThrow(
    /several speakers: "Ana Ruiz", "Bo".*--candidate/,
  );
  await expect(api.call('import.run', { paths, candidate: ['Cy'] })).rejects.toThrow('several speakers');
  expect(await exported(api, 'transcripts')).toEqual([]);

  const answers = [
    { candidate: ['ana'] },
    { examiner: ['Bo'] },
    { candidates: [{ id: 'pair', name: 'Ana Ruiz' }] },
  ];
  for (const answer of answers) {
    const { found } = await api.call('import.preview', { paths, ...answer });
    const [{ conversations }] = found;
    expect(conversations).toMatchObject([{ id: 'pair', candidate: 'Ana Ruiz' }]);
  }
  await api.call('import.run', { paths, candidate: ['Bo'] });
  expect(await exported(api, 'transcripts')).toMatchObject([
    { corrected: '[other: I like tea.] I like milk.' },
  ]);
});

test("a table's transcripts take the same step", async () => {
  const { api } = await projectWith([
    { response_id: 'a', transcript: 'Examiner: Is it far?\nCandidate: It is near.' },
    { response_id: 'b', transcript: 'Paris: a big city <unk>' },
  ]);
  const rows = await exported(api, 'transcripts');
  expect(rows.map(({ corrected }) => corrected)).toEqual([ASKED, 'Paris: a big city [unintelligible]']);
});

test('an empty file is no correction, alone or among others', async () => {
  const { api } = await projectWith([{ response_id: 'a', transcript: 'kept' }]);
  const path = fileWith('a.txt', ' \n');
  await expect(api.call('import.run', { paths: [path] })).rejects.toThrow('a.txt is empty');

  writeFileSync(join(dirname(path), 'b.txt'), 'new');
  await api.call('import.run', { paths: [dirname(path)] });
  const rows = await exported(api, 'transcripts');
  expect(rows.map(({ corrected }) => corrected)).toEqual(['kept', 'new']);
});
