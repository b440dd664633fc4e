import { expect, test } from 'vitest';
import { projectWith } from '../../../support/earmark';
import { importRows, listedIds, textResponses } from '../../../support/responses';

test('search follows a field that an import changes, when the transcript stays', async () => {
  const response = { response_id: 'a', transcript: 'the same words' };
  const { api } = await projectWith([{ ...response, speaker_id: 'before' }]);
  await importRows(api, [{ ...response, speaker_id: 'after' }]);

  expect(await listedIds(api, { search: 'before' })).toEqual([]);
  expect(await listedIds(api, { search: 'after' })).toEqual(['a']);
  expect(await listedIds(api, { search: 'same' })).toEqual(['a']);
});

test('an import indexes the same fields as a later change does', async () => {
  const fields = { speaker_id: 'kim', reference_text: 'passage', transcript: 'spoken' };
  const { api } = await projectWith([
    { response_id: 'take-1', ...fields },
    { response_id: 'take-2', ...fields, speaker_id: 'mistaken' },
  ]);
  await importRows(api, [{ response_id: 'take-2', ...fields }]);

  for (const search of ['take', ...Object.values(fields)]) {
    expect(await listedIds(api, { search }), search).toEqual(['take-1', 'take-2']);
  }
});

test('search finds any part of an id or a transcript, as they now stand', async () => {
  const quoting = { response_id: 'Room-1', transcript: 'say "NEAR" OR not*' };
  const { api } = await projectWith([
    quoting,
    { response_id: 'room-2', transcript: 'the old words' },
    { response_id: '三', transcript: '今天天气很好' },
  ]);
  await importRows(api, [quoting, { response_id: 'room-2', transcript: 'the new words' }]);

  const expected = {
    'OM-': ['Room-1', 'room-2'],
    '"near" or not*': ['Room-1'],
    'e new w': ['room-2'],
    old: [],
    'the words': [],
    天气: ['三'],
    天气很: ['三'],
  };
  for (const [search, ids] of Object.entries(expected)) {
    expect(await listedIds(api, { search }), search).toEqual(ids);
  }
});

test("SQL's wildcards and quote marks are plain text in a search", async () => {
  const id = "50%_'); DROP TABLE responses; --";
  const { api } = await projectWith(textResponses('=1+1', '../up', id));
  expect(await listedIds(api, { search: '%_' })).toEqual([id]);
});

test('search ignores the case of any alphabet, and how an accent is encoded', async () => {
  const decomposed = 'Zoë-1'.normalize('NFD');
  const { api } = await projectWith(
    textResponses('Émile [1]*', 'ÖZ', 'Наталья', 'Σοφός', 'Straße', decomposed),
  );
  const expected = {
    émile: ['Émile [1]*'],
    'éMILE [1]*': ['Émile [1]*'],
    'é*e': [],
    öz: ['ÖZ'],
    НАТА: ['Наталья'],
    ΣΟΦΌΣ: ['Σοφός'],
    STRAßE: ['Straße'],
    ZOË: [decomposed],
  };
  for (const [search, ids] of Object.entries(expected)) {
    const found = await listedIds(api, { search });
    expect(
      found.map((id) => id.normalize()),
      search,
    ).toEqual(ids.map((id) => id.normalize()));
  }
});
