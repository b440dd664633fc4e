import { expect, onTestFinished, test } from 'vitest';
import { createApi } from '../../../src/main/app/api';
import { handlers } from '../../../src/main/app/handlers';
import { nodeShell } from '../../../src/main/jobs/node-shell';
import { APP_FOLDER, tableWith } from '../../support/earmark';
import { answerOf, roundWith } from '../../support/round';

const PASSPHRASE = 'open sesame';

/** A protected project, and the handlers as a window has them, with that project just opened. */
async function protectedRound() {
  const { api, folder } = await roundWith(2, ['A', 'B'], true);
  await api.call('adaptation.queue', { annotator: 'T', count: 1 });
  await api.call('session.setPassphrase', { passphrase: PASSPHRASE });
  const codes = {
    A: await api.call('session.issueAccessCode', { id: 'A' }),
    T: await api.call('session.issueAccessCode', { id: 'T' }),
  };

  const window = createApi({ ...nodeShell(APP_FOLDER), interactive: true });
  onTestFinished(() => window.close());
  await window.call('project.open', { folder });
  return { api, folder, window, codes };
}

test("nobody can take another's name", async () => {
  const { window, codes } = await protectedRound();
  await window.call('session.signIn', { id: 'A', passphrase: codes.A.toLowerCase() });
  for (const id of ['B', 'T', 'lead']) {
    await expect(window.call('session.signIn', { id, passphrase: codes.A }), id).rejects.toThrow(
      /access code|passphrase/,
    );
  }
  expect(await window.call('session.state', {})).toMatchObject({ user: { id: 'A' } });
});

test('an annotator reaches only their own work', async () => {
  const { api, window, codes } = await protectedRound();
  await window.call('session.signIn', { id: 'T', passphrase: codes.T });
  const queue = await window.call('transcripts.queue', {});
  expect(queue).toMatchObject([{ id: 'secret-id-0' }]);

  const { token } = await api.call('responses.review', { id: 'secret-id-1' });
  const input = {
    token,
    text: 'x',
    parent: null,
    revision: 'r',
    samples: new Float32Array(1),
    sampleRate: 16_000,
    parts: [{ prompt: 'p', span: { start: 0, end: 1 } }],
  };
  const names = ['open', 'draft', 'preview', 'alignStretch', 'save', 'analyze', 'signOff'].map(
    (name) => `transcripts.${name}`,
  );
  for (const name of [...names, 'media.audio', 'responses.split']) {
    await expect(window.call(name, input), name).rejects.toThrow(/not assigned to you/);
  }
});

test('someone who has not signed in can read and change nothing, whichever way they name the project', async () => {
  const { window, folder } = await protectedRound();
  const closed = Object.keys(handlers).filter((name) => !handlers[name].roles?.includes('visitor'));
  for (const name of [...closed, 'agreement.evaluate']) {
    await expect(window.call(name, {}), name).rejects.toThrow('Sign in first.');
  }

  await window.call('project.close', {});
  const paths = [tableWith([answerOf('S9', 'p')])];
  await expect(window.call('import.run', { folder, paths })).rejects.toThrow(/sign in as staff/);
  await expect(window.call('maintenance.restore', { folder, name: 'none' })).rejects.toThrow();
  await expect(window.call('results.overview', {})).rejects.toThrow(/Sign in first|Open a project first/);
});

test('signing out gives up the rights of staff', async () => {
  const { window } = await protectedRound();
  await window.call('session.signIn', { id: 'lead', passphrase: PASSPHRASE });
  await window.call('session.signOut', {});
  await expect(window.call('results.overview', {})).rejects.toThrow('Sign in first.');
});
