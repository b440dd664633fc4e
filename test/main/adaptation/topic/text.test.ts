import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { fileWith, projectWith, scratchFolder } from '../../../support/earmark';
import { blockIn } from '../../../support/reports';

const PROMPT = { prompt_id: 'p', text: 'Confidential: describe a volcano.' };
const PAGE = '<body><script>run()</script><p>A volcano has a crater &amp; a vent.</p></body>';

/** A search finds two articles, one at a time. */
function wikiAnswer({ list, sroffset, pageids }) {
  if (list && !sroffset) {
    return { continue: { sroffset: 1, continue: '-||' }, query: { search: [{ pageid: 1 }] } };
  }
  if (list) return { query: { search: [{ pageid: 2 }] } };
  const number = pageids === '1' ? 'one' : 'two';
  const extract = `Volcanoes erupt.[1] Lava flows from number ${number}.\nSee also football.`;
  return { query: { pages: [{ extract }] } };
}

/** A loopback server with a wiki at `/w/api.php` and a web page at `/page`. It records its requests. */
async function startSite(answer = wikiAnswer) {
  const requests = [];
  const server = createServer((request, response) => {
    const { pathname, searchParams } = new URL(request.url, 'http://localhost');
    const query = Object.fromEntries(searchParams);
    requests.push({ pathname, query, url: request.url, agent: request.headers['user-agent'] });
    if (pathname === '/page') {
      response.setHeader('content-type', 'text/html').end(PAGE);
    } else if (pathname === '/w/api.php') {
      const json = answer(query);
      if (json === 'limited') response.writeHead(429, { 'retry-after': '3600' }).end();
      else response.setHeader('content-type', 'application/json').end(JSON.stringify(json));
    } else {
      response.writeHead(404).end();
    }
  });
  server.listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  return { origin: `http://127.0.0.1:${server.address().port}`, requests };
}

/** Returns the source that the adaptation holds. */
async function adaptToTopic(api, topic) {
  const out = join(scratchFolder(), 'adaptation');
  await api.call('adaptation.run', { method: 'text', out, topic });
  return JSON.parse(readFileSync(out, 'utf8')).sources[0];
}

test('only the searches that the user gave are sent, with paging and a user agent; the text is cleaned and filtered', async () => {
  const { origin, requests } = await startSite();
  const { api } = await projectWith([PROMPT]);
  const proposals = await api.call('adaptation.proposeQueries', {});
  expect(proposals.join()).toMatch(/volcano/);
  expect(requests).toEqual([]);

  const topic = { wiki: `${origin}/w/api.php`, queries: ['volcano'], addresses: [`${origin}/page`] };
  const { sentences } = await adaptToTopic(api, topic);

  expect(requests).toMatchObject([
    { query: { srsearch: 'volcano' } },
    { query: { srsearch: 'volcano', sroffset: '1' } },
    { query: { pageids: '1' } },
    { query: { pageids: '2' } },
    { url: '/page' },
  ]);
  expect(requests[0].query.sroffset).toBeUndefined();
  for (const { url, agent } of requests) {
    expect(url).not.toMatch(/confidential/i);
    expect(agent).toMatch(/^Earmark\//);
  }
  expect(sentences.map(({ words }) => words)).toEqual([
    'confidential describe a volcano',
    'volcanoes erupt',
    'lava flows from number one',
    'lava flows from number two',
    'a volcano has a crater & a vent',
  ]);
});

test('a missing page, and an address that is no wiki, are refused by name', async () => {
  const { origin } = await startSite();
  const { api } = await projectWith([PROMPT]);

  const missing = adaptToTopic(api, { addresses: [`${origin}/gone`] });
  await expect(missing).rejects.toThrow(/gone could not be used: .* answered with status 404\./);
  const noWiki = adaptToTopic(api, { wiki: `${origin}/page`, queries: ['volcano'] });
  await expect(noWiki).rejects.toThrow(/not the api.php of a MediaWiki/);
});

async function reportOn(api, topic) {
  const out = join(scratchFolder(), 'adaptation');
  const { report } = await api.call('adaptation.run', { method: 'text', out, topic });
  return {
    findings: report.findings.slice(1),
    rows: blockIn(report, 'What was read').rows.map(({ cells }) => cells),
  };
}

test('the report says what each source gave, and why one gave nothing', async () => {
  const { api } = await projectWith([PROMPT]);
  const figures = fileWith('figures.txt', '= + = +\n% & %');
  const files = [fileWith('lava.txt', 'Lava flows. It is hot.'), fileWith('blank.html', '<p></p>'), figures];
  const { findings, rows } = await reportOn(api, { files });
  expect(rows).toEqual([
    ['The prompts', 1, 4],
    ['lava.txt', 2, 5],
    ['blank.html', 0, 0],
    ['figures.txt', 0, 0],
  ]);
  expect(findings).toEqual([
    'blank.html could not be used: it holds no text.',
    'figures.txt could not be used: it holds no running text, only numbers or signs.',
  ]);
  await expect(reportOn(api, { files: [figures] })).rejects.toThrow(
    /^No topic text could be read. figures.txt/,
  );
});

test('a wiki that starts to limit requests is asked no more, and what it gave before is kept', async () => {
  const { origin, requests } = await startSite((query) =>
    query.pageids === '2' ? 'limited' : wikiAnswer(query),
  );
  const { api } = await projectWith([PROMPT]);
  const { findings, rows } = await reportOn(api, {
    wiki: `${origin}/w/api.php`,
    queries: ['volcano', 'lava'],
  });
  expect(rows[1]).toEqual([expect.stringMatching(/: 1$/), 2, 7]);
  expect(findings).toEqual([
    expect.stringMatching(/^The rest of the search "volcano" .* a wait of 60 minutes; .* contact address\.$/),
    expect.stringMatching(/^The search "lava" could not be used/),
  ]);
  expect(requests).toHaveLength(4);
});

test("a wiki without TextExtracts is read through its pages' HTML, and is told the contact", async () => {
  const { origin, requests } = await startSite((query) => {
    if (query.list) return { query: { search: [{ pageid: 1 }] } };
    return query.action === 'parse' ? { parse: { text: PAGE } } : { query: { pages: [{ pageid: 1 }] } };
  });
  const { api } = await projectWith([PROMPT]);
  const topic = { wiki: `${origin}/w/api.php`, queries: ['volcano'], contact: 'office@example.org' };
  const { sentences } = await adaptToTopic(api, topic);
  expect(sentences[1].words).toMatch(/^a volcano has a crater/);
  expect(requests[0].agent).toContain('office@example.org');
});

test('a ready ARPA model is taken in lower case, and only on its own', async () => {
  const { api } = await projectWith([PROMPT]);
  const text = fileWith('topic.txt', 'LAVA FLOWS');
  const arpa = join(scratchFolder(), 'topic.arpa');
  await api.call('adaptation.languageModel', { files: [text], out: arpa });

  const source = await adaptToTopic(api, { files: [arpa] });
  expect(source.arpa).toContain('lava flows');
  await expect(adaptToTopic(api, { files: [arpa, text] })).rejects.toThrow(/must be the only topic text/);
});
