import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createApi } from '../../../../src/main/app/api';
import { nodeShell } from '../../../../src/main/jobs/node-shell';
import { APP_FOLDER, fileWith } from '../../../support/earmark';
import { toyModel, WEIGHTS } from '../../../support/model-hub';

test('with no project open, a model is downloaded, removed, and added again from a file without the network', async () => {
  const { hub, folders } = await toyModel();
  const api = createApi({ ...nodeShell(APP_FOLDER), ...folders });
  const isInstalled = async () => {
    const { models } = await api.call('models.list', {});
    return models.find(({ name }) => name === 'toy').installed;
  };
  expect(await api.call('models.list', {})).toMatchObject({ folder: folders.modelFolder });
  expect(await isInstalled()).toBe(false);

  const folder = await api.call('models.download', { name: 'toy' });
  expect(readFileSync(join(folder, 'weights.bin')).equals(WEIGHTS)).toBe(true);
  expect(await isInstalled()).toBe(true);

  await expect(api.call('models.remove', { name: 'toy' })).rejects.toThrow('toy would be deleted');
  await api.call('models.remove', { name: 'toy', confirmed: true });
  expect(await isInstalled()).toBe(false);

  hub.close();
  expect(await api.call('models.add', { paths: [fileWith('any name', WEIGHTS)] })).toEqual(['toy']);
  expect(await isInstalled()).toBe(true);
});
