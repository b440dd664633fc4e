import { join } from 'node:path';
import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { InputRefusal } from '../../../src/core/refusal';
import { inUsersWords } from '../../../src/main/app/failures';
import { handlers } from '../../../src/main/app/handlers';
import { checkedInput } from '../../../src/main/app/input-faults';
import { connect } from '../../../src/main/database/driver';
import { exported, newProject, projectWith, scratchFolder } from '../../support/earmark';

/** What a validator, a parser, SQLite, Node or the command line would say. */
const JARGON =
  /Invalid|Too (small|big)|expected|received|Unrecognized|undefined|NaN|›|SQLITE|JSON|\bE[A-Z]{4,}\b|(^|\s)--\w/;
const SENTENCE = /^[A-Z].*[.?]$/;
const WRONG_VALUES = [undefined, null, '', 'x'.repeat(300), -1, 0.5, 1e9, NaN, true, [], [''], [{}], {}];
const TRAIT = { name: 'overall', scale: { min: 1, max: 5, step: 1 } };

/** Each wrong value in each field of a handler's input. */
function wrongInputsFor({ input }) {
  const { properties = {} } = z.toJSONSchema(input, { io: 'input', unrepresentable: 'any' });
  return Object.keys(properties).flatMap((field) => WRONG_VALUES.map((value) => ({ [field]: value })));
}

function faultsOf(schema, input) {
  try {
    checkedInput(schema, input);
    return [];
  } catch (error) {
    expect(error).toBeInstanceOf(InputRefusal);
    return error.faults;
  }
}

test('whatever is wrong with the input of any handler is said in sentences', () => {
  const sentences = new Set();
  for (const handler of Object.values(handlers)) {
    const faults = wrongInputsFor(handler).flatMap((input) => faultsOf(handler.input, input));
    for (const { text } of faults) sentences.add(text);
  }

  expect(sentences.size).toBeGreaterThan(100);
  expect([...sentences].filter((text) => JARGON.test(text) || !SENTENCE.test(text))).toEqual([]);
});

test.each([
  [{ traits: [{ ...TRAIT, name: ' ' }] }, 'traits.0.name', 'Fill in the name of trait 1.'],
  [
    { traits: [TRAIT, { name: 'b', scale: { min: NaN, max: 5, step: 1 } }] },
    'traits.1.scale.min',
    'The lowest score of trait 2 must be a number.',
  ],
  [
    { traits: [{ ...TRAIT, scale: { min: 5, max: 1, step: 1 } }] },
    'traits.0.scale.max',
    'Trait 1: The highest score must lie a whole number of steps above the lowest.',
  ],
  [{ traits: [] }, 'traits', 'A rubric needs at least one trait.'],
])('a wrong rubric is refused with its field: %j', async (rubric, field, text) => {
  const { api } = await newProject();
  const refusal = api.call('setup.saveRubric', { name: 'Rubric', ...rubric });
  await expect(refusal).rejects.toMatchObject({ faults: [{ field, text }] });
});

test('a wrong rule is refused with its field, and a changed one is logged in words', async () => {
  const { api } = await newProject();
  await expect(api.call('setup.saveRules', { cutScores: [{ level: '', from: 2 }] })).rejects.toMatchObject({
    faults: [{ field: 'cutScores.0.level', text: 'Fill in the level of cut score 1.' }],
  });

  await api.call('setup.saveRules', { mustListen: true });
  const [{ action }] = await exported(api, 'audit');
  expect(action).toBe('Changed whether raters must listen from no to yes');
});

test('a database that is full says what to do', async () => {
  const db = connect(join(scratchFolder(), 'small.sqlite'));
  await sql`PRAGMA max_page_count = 1`.execute(db);
  const failure = await sql`CREATE TABLE wide AS SELECT zeroblob(100000)`.execute(db).catch(inUsersWords);
  await db.destroy();
  expect(failure.message).toBe('That could not be done: the disk is full. Make room on it, and try again.');
});

test("damage to what is stored is not told in JSON's or a validator's words", async () => {
  const { api, folder } = await newProject();
  await api.call('setup.saveRules', { gap: 2 });
  const db = connect(join(folder, 'earmark.sqlite'));
  for (const value of ['{"gap":', '{"gap":"wide"}']) {
    await db.updateTable('settings').set({ value }).where('name', '=', 'rating.rules').execute();
    await expect(api.call('setup.get', {})).rejects.toThrow(
      /^That could not be done: something that was stored/,
    );
  }
  await db.destroy();
});

test('a file or a name that is not there is refused in plain words', async () => {
  const { api } = await projectWith([{ response_id: 'a', transcript: 'some words' }]);
  const missing = join(scratchFolder(), 'missing');
  const calls = {
    'import.run': { paths: [missing] },
    'packets.merge': { paths: [missing] },
    'scoring.score': { path: missing },
    'scoring.importList': { path: missing },
    'setup.carryOver': { from: missing },
    'setup.savePrompt': { id: 'p', stimulusPath: missing },
    'agreement.evaluate': { table: missing },
    'models.remove': { name: 'missing' },
    'round.waive': { rater: 'missing' },
    'responses.norms': { id: 'missing' },
  };
  for (const [name, input] of Object.entries(calls)) {
    const { message } = await api.call(name, input).catch((error) => error);
    expect(message, name).toContain('missing');
    expect(message, name).not.toMatch(JARGON);
  }
});
