import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { demoAudio, exported, fileWith, newApi, newProject, scratchFolder } from '../../../support/earmark';
import { expectToSurviveDamage } from '../../../support/fuzz';
import { csv, notesIn, projectOfThree, rolesIn, workbookWith } from '../../../support/tables';

async function preview(path, options = {}) {
  return newApi().call('import.preview', { paths: [path], ...options });
}

async function scalesOf(api) {
  const { rubric } = await api.call('setup.get', {});
  return rubric.traits.map(({ scale }) => scale);
}

function writtenRubric(api, scale, levels = []) {
  const traits = [{ name: 'score', weight: 1, scale, levels }];
  return api.call('setup.saveRubric', { name: 'Written', traits, codes: ['Off topic'] });
}

describe('which columns are traits', () => {
  test.each([
    ['score,minutes,session', '4,12,1', ['score']],
    ['fluency,grammar,Time spent (sec),age', '4,3,2,19', ['fluency', 'grammar']],
    ['k1,k2,k3', '0,1,2', ['k1', 'k2', 'k3']],
    ['fluency,grammar,total', '4,3,7', ['fluency', 'grammar']],
    ['accuracy,fluency,total', '8,9,8', ['accuracy', 'fluency', 'total']],
    ['content,mechanics,class', '28,4,B2', ['content', 'mechanics']],
    ['Part 1,Part 2,Task response', '4,3,5', ['Part 1', 'Part 2', 'Task response']],
    ['fluency,grammar,Total (/10),Sum', '4,3,7,7', ['fluency', 'grammar']],
    ['Completion time,fluency', '1/3/27 15:06:05,4', ['fluency']],
    ['score,machine_score', '4,3.6', ['score']],
  ])('of %s with %s: %j', async (header, cells, traits) => {
    const { plans, problem } = await preview(csv(`response_id,rater_id,${header}`, `r1,Ann,${cells}`));
    const roles = rolesIn(plans[0]);

    expect(problem).toBeNull();
    expect(Object.keys(roles).filter((name) => roles[name] === 'trait')).toEqual(traits);
  });

  test.each([
    ['score,booth', '4,2', 'booth'],
    ['fluency,grammar,syllables', '4,3,180', 'syllables'],
    ['fluency,grammar,Weighted', '4,3,3.6', 'Weighted'],
    ['fluency,grammar,Rounded score', '4,3,4', 'Rounded score'],
    ['fluency,grammar,total,Pass', '4,3,7,1', 'Pass'],
    ['fluency,grammar,range,total', '4,3,4,7', 'total'],
    ['fluency,grammar,native', '4,3,1', 'native'],
    ['fluency,Completion time', '4,95', 'Completion time'],
    ['fluency,task', '4,2', 'task'],
    ['fluency,placement', '4,B1', 'placement'],
    ['fluency,grammar,total', '4,3,70', 'total'],
  ])('%s with %s is refused until %s is stated', async (header, cells, column) => {
    const path = csv(`response_id,rater_id,${header}`, `r1,Ann,${cells}`);
    expect((await preview(path)).problem).toMatch(`${column} could be a trait`);

    for (const role of ['trait', 'ignore']) {
      const { plans, problem } = await preview(path, { columns: [[column, role]] });
      expect(problem).toBeNull();
      expect(rolesIn(plans[0])[column]).toBe(role);
    }
  });

  test("a trait of the project's rubric is one whatever its name or case", async () => {
    const { importFile, ratings } = await projectOfThree();
    await importFile(csv('response_id,rater_id,score,time', 'r1,Ann,4,2'), { columns: [['time', 'trait']] });
    await importFile(csv('response_id,rater_id,Score,Time', 'r2,Ann,3,1'));
    expect(await ratings()).toEqual(['r1 Ann 4 2', 'r2 Ann 3 1']);
  });

  test.each([
    [[['minuets', 'ignore']], /no column named minuets/],
    [[['score', 'triat']], /score cannot be read as triat/],
  ])('the mistyped choice %j is refused', async (columns, message) => {
    const { problem } = await preview(csv('response_id,rater_id,score', 'r1,Ann,4'), { columns });
    expect(problem).toMatch(message);
  });
});

describe('raters', () => {
  test('columns of scores under unknown names never become groups unasked', async () => {
    const { importFile, ratings } = await projectOfThree();
    const path = csv('response_id,Anna,Ben', 'r1,4,3');

    await expect(importFile(path)).rejects.toThrow(/Anna, Ben could hold scores/);
    await importFile(path, { raters: ['Anna', 'Ben'] });
    expect(await ratings()).toEqual(['r1 Anna 4', 'r1 Ben 3']);
  });

  test('beside a transcript, two columns that agree as raters do are asked about, and other numbers are groups', async () => {
    const header = 'response_id,transcript,Anna,Ben';
    expect((await preview(csv(header, 'a,x,4,3', 'b,y,2,2'))).problem).toMatch(/Anna, Ben could hold scores/);
    expect((await preview(csv(header, 'a,x,4,1', 'b,y,1,3'))).problem).toBeNull();
  });

  test('a column that only numbers the ratings is not taken for the responses', async () => {
    const { problem } = await preview(csv('id,essay name,rater,score', '1,a,Ann,4', '2,a,Ben,3'));
    expect(problem).toMatch(/no column is named response_id/);
  });

  test('no rater vanishes beside those whose headers are plain', async () => {
    const { importFile, ratings } = await projectOfThree();
    await expect(importFile(csv('response_id,rater1,rater2,Kim', 'r1,4,3,1'))).rejects.toThrow(
      /Kim could hold/,
    );

    await importFile(csv('response_id,rater1,Rater 2 (Kim)', 'r1,4,1'));
    expect(await ratings()).toEqual(['r1 rater1 4', 'r1 Rater 2 (Kim) 1']);
  });

  test.each([
    [['response_id,rater_id,score,transcript,site', 'a,Ann,4,hello,north', 'a,Ben,3,,north']],
    [['response_id,transcript,site,rater1,rater2', 'a,hello,north,4,3']],
  ])('one table may hold responses and their ratings: %j', async (lines) => {
    const { api } = await newProject();
    const summary = await api.call('import.run', { paths: [csv(...lines)] });

    expect(summary).toMatchObject({ added: 1, ratings: 2 });
    expect(Object.keys((await exported(api, 'responses'))[0]).slice(7)).toEqual(['site']);
  });

  test('a table of responses that only names who will rate them holds no ratings', async () => {
    const { found, plans } = await preview(csv('response_id,transcript,rater,age', 'a,hello,Ann,19'));
    expect(found).toMatchObject([{ kind: 'responses' }]);
    expect(rolesIn(plans[0])).toMatchObject({ rater: 'group', age: 'group' });
  });

  test('names that differ in case are one rater, unless both rated a response', async () => {
    const { importFile, ratings } = await projectOfThree();
    const header = 'response_id,rater_id,score';
    await expect(importFile(csv(header, 'r1,Ann,4', 'r1,ann,1'))).rejects.toThrow(
      /line 3: .*differ only in case/,
    );

    await importFile(csv(header, 'r1,Ann,4', 'r2,ann,1'));
    expect(await ratings()).toEqual(['r1 Ann 4', 'r2 Ann 1']);
  });

  test.each([
    ['rater1_fluency,rater1_grammar,rater2_fluency,rater2_grammar,rater2_notes', '4,3,2,1,slow', 'rater'],
    ['Fluency R1,Fluency R2,Grammar R1,Grammar R2,Minutes R1,Minutes R2', '4,2,3,1,9,9', 'R'],
    ['Rater 1 (fluency),Rater 1 (grammar),Rater 2 (fluency),Rater 2 (grammar)', '4,3,2,1', 'Rater '],
  ])('%s is a rating of each trait by each rater', async (header, cells, rater) => {
    const { importFile, ratings } = await projectOfThree();
    await importFile(csv(`response_id,${header}`, `r1,${cells}`));
    expect(await ratings()).toEqual([`r1 ${rater}1 4 3`, `r1 ${rater}2 2 1`]);
  });

  test("raters' columns that may be no trait wait for a choice", async () => {
    const path = csv('response_id,r1_score,r2_score,r1_time,r2_time', 'a,4,3,2,2');
    expect((await preview(path)).problem).toMatch('r1_time, r2_time could be a trait');
    for (const role of ['trait', 'ignore']) {
      const columns = ['r1_time', 'r2_time'].map((name) => [name, role]);
      const { plans, problem } = await preview(path, { columns });
      expect(problem).toBeNull();
      expect(rolesIn(plans[0])).toMatchObject({ r1_score: 'trait', r1_time: role });
    }
  });

  test('sheets are named for their raters if the user says so, and a lone table never is', async () => {
    const { importFile, ratings } = await projectOfThree();
    const sheet = (name, score) => ({
      name,
      rows: [
        ['response_id', 'fluency'],
        ['r1', score],
      ],
    });
    const path = workbookWith([sheet('Ann', 4), sheet('Ben', 3)]);
    const columns = [['fluency', 'trait']];

    await expect(importFile(path)).rejects.toThrow(/named for its rater.*NAME=trait/);
    await expect(importFile(workbookWith([sheet('Marks', 4)]), { columns })).rejects.toThrow('NAME=rater_id');
    await importFile(path, { columns });
    expect(await ratings()).toEqual(['r1 Ann 4', 'r1 Ben 3']);
  });

  test("a rater may write the recording's file name for the response", async () => {
    const { importFile, ratings } = await projectOfThree();
    await importFile(csv('File name,Marker,score', 'r1.WAV,Ann,B1 - Intermediate', 'r2,Ann,B2+ (Strong)'));
    expect(await ratings()).toEqual(['r1 Ann 3', 'r2 Ann 4.5']);
  });

  test('a row with only a comment is named', async () => {
    const { plans } = await preview(
      csv('response_id,rater_id,score,comment', 'r1,Ann,4,', 'r2,Ann,,too quiet'),
    );
    expect(notesIn(plans)).toMatch(/1 row with a comment, but no score .* line 3/);
  });
});

describe('levels and codes', () => {
  const header = 'response_id,rater_id,score';

  test('A1 to C2 are a scale of 1 to 6, and a letter code is a rating with no score', async () => {
    const { api, importFile, ratings } = await projectOfThree();
    await importFile(csv(header, 'r1,Ann,B1', 'r2,Ann,c1', 'r3,Ann,TD'));

    expect(await ratings()).toEqual(['r1 Ann 3', 'r2 Ann 5', 'r3 Ann TD']);
    expect(await scalesOf(api)).toEqual([{ min: 1, max: 6, step: 1 }]);
  });

  test("a written rubric's levels and codes come first", async () => {
    const { api, importFile, ratings } = await projectOfThree();
    await writtenRubric(api, { min: 0, max: 2, step: 1 }, [{ score: 2, text: 'B1', benchmarks: [] }]);
    await expect(importFile(csv(header, 'r1,Ann,A1'))).rejects.toThrow(
      /scale is 0 to 2 and has no such level/,
    );

    const { plans } = await importFile(csv(header, 'r1,Ann,B1', 'r2,Ann,off-topic', 'r3,Ann,TD'));
    expect(await ratings()).toEqual(['r1 Ann 2', 'r2 Ann Off topic']);
    expect(notesIn(plans)).toMatch(/no code "TD"/);
  });

  test('a trait that mixes levels and numbers is refused, not dropped', async () => {
    const { problem } = await preview(
      csv('response_id,rater_id,fluency,grammar', 'r1,Ann,4,B1', 'r2,Ann,2,4'),
    );
    expect(problem).toMatch(/line 2: grammar is "B1", but at line 3 grammar is "4"/);
  });

  test.each(['A,B', 'weak,strong'])(
    'a trait of the grades %s is refused until they are listed',
    async (grades) => {
      const levels = grades.split(',');
      const path = csv(
        'response_id,rater_id,fluency,grammar',
        `r1,Ann,4,${levels[1]}`,
        `r2,Ann,2,${levels[0]}`,
      );
      const { importFile, ratings } = await projectOfThree();

      await expect(importFile(path)).rejects.toThrow(/line 2: grammar is .*--levels/);
      await importFile(path, { levels });
      expect(await ratings()).toEqual(['r1 Ann 4 2', 'r2 Ann 2 1']);
    },
  );

  test("a score far off the project's earlier ones is refused, unless the scale is stated", async () => {
    const { api, importFile } = await projectOfThree();
    await importFile(csv(header, 'r1,Ann,2', 'r2,Ann,5'));
    const path = csv(header, 'r3,Ann,44');

    await expect(importFile(path)).rejects.toThrow(
      /line 2: score is 44, which lies far off the other scores, 2 to 5/,
    );
    await importFile(path, { scale: { min: 0, max: 50, step: 0 } });
    expect(await scalesOf(api)).toEqual([{ min: 0, max: 50, step: 1 }]);
  });

  test('correcting a slip mends the scale, and every rating still counts under a rubric written later', async () => {
    const { api, importFile, ratings } = await projectOfThree();
    await importFile(csv(header, 'r1,Ann,4', 'r2,Ann,44', 'r3,Ann,99'));
    await importFile(csv(header, 'r1,Ann,4', 'r2,Ann,4', 'r3,Ann,2'));
    expect(await scalesOf(api)).toEqual([{ min: 2, max: 4, step: 1 }]);

    await writtenRubric(api, { min: 1, max: 5, step: 1 });
    expect(await ratings()).toEqual(['r1 Ann 4', 'r2 Ann 4', 'r3 Ann 2']);
  });
});

describe("Earmark's own exports", () => {
  test.each(['csv', 'xlsx'])('all-ratings as %s gives back the ratings in force', async (extension) => {
    const first = await projectOfThree();
    await first.importFile(csv('response_id,rater_id,score', 'r1,Ann,1', 'r2,Ann,2', 'r3,Ann,5'));
    await first.importFile(csv('response_id,rater_id,score', 'r1,Ann,4'));
    const out = join(scratchFolder(), `all.${extension}`);
    await first.api.call('export.table', { kind: 'all-ratings', out });

    const second = await projectOfThree();
    const { plans } = await second.importFile(out);
    expect(await second.ratings()).toEqual(['r1 Ann 4', 'r2 Ann 2', 'r3 Ann 5']);
    expect(notesIn(plans)).toMatch(/1 row whose state is replaced/);
  });

  test.each(['responses', 'transcripts', 'ratings'])(
    '%s changes nothing in its own project',
    async (kind) => {
      const { api, importFile } = await projectOfThree();
      await importFile(csv('response_id,transcript,cohort size', 'r1,one,12'));
      await importFile(csv('response_id,rater_id,score', 'r1,Ann,4'));
      const out = join(scratchFolder(), 'export.csv');
      await api.call('export.table', { kind, out });

      expect(await importFile(out)).toMatchObject({ added: 0, changed: 0, ratings: 0 });
    },
  );
});

describe('responses', () => {
  test('a column named Speaker gives the speakers', async () => {
    const { found } = await preview(csv('response_id,Speaker,transcript', 'a,s1,hello'));
    expect(found[0].examples).toMatchObject([{ id: 'a', speaker: 's1' }]);
  });

  test('speakers and groups that look alike are named', async () => {
    const { plans } = await preview(csv('response_id,transcript,site', 'a,x,North', 'b,y,north'));
    expect(notesIn(plans)).toMatch(/Kept apart in site.*"North" and "north"/);
  });

  test('an encoding is for the files that are not Unicode, and the plan shows what it gives', async () => {
    const { api } = await newProject();
    const paths = [
      fileWith('old.csv', Buffer.from('response_id,transcript\na,café\n', 'latin1')),
      fileWith('new.csv', 'response_id,transcript\nb,naïve\n'),
    ];
    const { plans } = await api.call('import.run', { paths, encoding: 'windows-1252' });

    expect((await exported(api, 'transcripts')).map(({ corrected }) => corrected)).toEqual(['café', 'naïve']);
    expect(notesIn(plans)).toMatch(/words such as "café"/);
  });

  test('ids that lost their zeros are refused, but 7 with its own recording is not 007', async () => {
    const { api } = await newProject();
    const importRow = (row) => api.call('import.run', { paths: [csv('response_id,speaker_id,audio', row)] });
    await importRow(`007,01,${demoAudio('S01-place')}`);

    await expect(importRow(`7,01,${demoAudio('S01-place')}`)).rejects.toThrow(/already has "7" as "007"/);
    await expect(importRow(`007,1,${demoAudio('S01-place')}`)).rejects.toThrow(
      /speaker is "1", but the project has "01"/,
    );
    expect(await importRow(`7,02,${demoAudio('S02-place')}`)).toMatchObject({ added: 1 });
  });

  test.each(['CLIPS\\JOSÉ.OPUS', 'Clips/José.opus'.normalize('NFC'), '"""Clips/José.opus"""'])(
    'the path %s finds its recording',
    async (written) => {
      const folder = scratchFolder();
      mkdirSync(join(folder, 'Clips'));
      writeFileSync(
        join(folder, 'Clips', 'José.opus'.normalize('NFD')),
        readFileSync(demoAudio('S01-place')),
      );
      writeFileSync(join(folder, 'table.csv'), `response_id,audio\na,${written}\n`);

      const { api } = await newProject();
      const summary = await api.call('import.run', { paths: [join(folder, 'table.csv')] });
      expect(summary).toMatchObject({ added: 1, failures: [] });
    },
  );
});

test("a refused import leaves the user's folder as it was, and the next one makes the project there", async () => {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'notes.txt'), 'mine');
  const importInto = (path) => newApi().call('import.run', { folder, paths: [path] });

  await expect(importInto(csv('response_id,rater_id,score', 'r1,Ann,4'))).rejects.toThrow(/no response "r1"/);
  expect(readdirSync(folder)).toEqual(['notes.txt']);

  await importInto(csv('response_id,audio', `r1,${demoAudio('S01-place')}`));
  const api = newApi();
  await api.call('project.open', { folder });
  expect(await exported(api, 'responses')).toMatchObject([{ response_id: 'r1', status: 'pending' }]);
  expect(existsSync(join(folder, 'recordings'))).toBe(true);
});

test.each([
  'response_id,rater_id,fluency,total,date,code\nr1,Ann,B1,3,13 Jan 2027,\nr2,ann,TD,,01/02/2027,x\nMean,,1,2\n',
  'id;Rater 1;Rater 2 (Kim);audio;task\n1;2 - Fair;1,200;"a.wav";t1\n1;3;NA;b.wav;t2\n',
])('a damaged copy of %j has a plan or a reason', async (text) => {
  const api = newApi();
  const path = fileWith('table.csv', '');
  await expectToSurviveDamage(text, async (damaged) => {
    writeFileSync(path, damaged);
    await api.call('agreement.plan', { table: path });
    return api.call('import.preview', { paths: [path] });
  });
});
