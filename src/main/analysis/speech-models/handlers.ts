import { z } from 'zod';
import { STAFF_OR_VISITOR } from '../../app/actor';
import { handler, requireConfirmation } from '../../app/handler';
import { findModel } from '../../speech/models/catalogue';
import { ensureModel, listModels } from '../../speech/models/install';
import { addModelFiles, removeModel } from '../../speech/models/manage';

const byName = z.object({ name: z.string() });

/** Recognisers and voices belong to the computer, so these need no project. */
export const speechModelHandlers = {
  'models.list': handler({
    roles: STAFF_OR_VISITOR,
    input: z.object({}),
    run: async (_input, { shell }) => ({ folder: shell.modelFolder, models: listModels(shell) }),
  }),

  'models.download': handler({
    roles: STAFF_OR_VISITOR,
    input: byName,
    run: ({ name }, context) => ensureModel(context.shell, name, context),
  }),

  'models.add': handler({
    roles: STAFF_OR_VISITOR,
    input: z.object({ paths: z.array(z.string()).min(1) }),
    run: ({ paths }, context) => addModelFiles(context.shell, paths, context),
  }),

  'models.remove': handler({
    roles: STAFF_OR_VISITOR,
    input: byName,
    async run({ name }, context) {
      const { name: known } = findModel(context.shell, name);
      requireConfirmation(context, [
        `${known} would be deleted from this computer, for every project. Using it again takes a download, or its files.`,
      ]);
      await removeModel(context.shell, name);
    },
  }),
};
