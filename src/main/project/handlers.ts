import { z } from 'zod';
import { ANYONE } from '../app/actor';
import { handler } from '../app/handler';
import { closeProject } from '../app/session';
import { nameSchema } from '../responses/schemas';
import { enterDemo } from './demo';
import { enterFolder, inspectFolder } from './open';
import { issueAccessCode, setPassphrase } from './passphrase';
import { describeSession, requireNoMistypedName, signIn, signOut } from './sign-in';

const byFolder = z.object({ folder: z.string().min(1) });

export const projectHandlers = {
  'project.open': handler({
    roles: ANYONE,
    input: byFolder.extend({ create: z.boolean().default(false) }),
    run: ({ folder, create }, context) => enterFolder(context, folder, create),
  }),

  'project.inspect': handler({
    roles: ANYONE,
    input: byFolder,
    run: ({ folder }) => inspectFolder(folder),
  }),

  'project.demo': handler({
    writes: true,
    roles: ANYONE,
    input: byFolder,
    run: ({ folder }, context) => enterDemo(context, folder),
  }),

  'project.close': handler({
    roles: ANYONE,
    input: z.object({}),
    run: (_input, { session }) => closeProject(session),
  }),

  'session.state': handler({
    roles: ANYONE,
    input: z.object({}),
    run: (_input, { session }) => describeSession(session),
  }),

  'session.signIn': handler({
    writes: true,
    roles: ANYONE,
    input: z.object({
      id: nameSchema.nullable(),
      passphrase: z.string().default(''),
      /** Whether the name was typed with no list to choose from. */
      isTyped: z.boolean().optional(),
    }),
    async run({ id, passphrase, isTyped }, context) {
      if (isTyped && id !== null) await requireNoMistypedName(context.session, id);
      return signIn(context, id, passphrase);
    },
  }),

  'session.signOut': handler({
    roles: ANYONE,
    input: z.object({}),
    run: (_input, context) => signOut(context),
  }),

  'session.issueAccessCode': handler({
    writes: true,
    input: z.object({ id: z.string() }),
    run: ({ id }, context) => issueAccessCode(context, id),
  }),

  'session.setPassphrase': handler({
    writes: true,
    input: z.object({ passphrase: z.string() }),
    run: ({ passphrase }, context) => setPassphrase(context, passphrase),
  }),
};
