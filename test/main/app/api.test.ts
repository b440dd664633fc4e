import { expect, test } from 'vitest';
import { handlers } from '../../../src/main/app/handlers';
import { newApi, newProject } from '../../support/earmark';

test('a name that is no handler is not looked up on the prototype', async () => {
  await expect(newApi().call('constructor', {})).rejects.toThrow('There is no handler named constructor.');
});

test('a call that needs a project is refused without one', async () => {
  await expect(newApi().call('responses.counts', {})).rejects.toThrow('Open a project first.');
});

test('wrong input is refused with the name of its field', async () => {
  const { api } = await newProject();
  await expect(api.call('responses.list', { limit: 0 })).rejects.toThrow('The limit must be 1 or more.');
});

test.each(['rater', 'annotator'])(
  'a handler that does not name the %s role is closed to it',
  async (role) => {
    const { api } = await newProject();
    await api.call('setup.savePerson', { id: 'person', role });
    await api.call('session.signIn', { id: 'person' });

    const closed = Object.keys(handlers).filter((name) => !handlers[name].roles?.includes(role));
    expect(closed).toContain('results.lock');
    for (const name of closed) await expect(api.call(name, {}), name).rejects.toThrow(`not open to ${role}s`);
  },
);
