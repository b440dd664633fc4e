import { z } from 'zod';
import { ROLES } from '../../../core/rating/roles';
import { ANYONE } from '../../app/actor';
import { handler } from '../../app/handler';
import { mergeReturnFiles } from './merge-returns';
import { discardPacket, openPacket } from './open-packet';
import { writePacket } from './write-packet';
import { writeReturn } from './write-return';

/** In characters. It is the usual minimum for a password. */
const SHORTEST_PASSPHRASE = 8;
/** Judgements. A file is held whole in memory, several times over, while it is encrypted. */
const BATCH_MEGABYTES = { usual: 200, most: 1000 };

export const packetHandlers = {
  'packets.write': handler({
    writes: true,
    input: z.object({
      person: z.string(),
      out: z.string().min(1),
      passphrase: z
        .string()
        .min(SHORTEST_PASSPHRASE, `A passphrase needs at least ${SHORTEST_PASSPHRASE} characters.`)
        .nullable(),
      batchMegabytes: z.number().positive().max(BATCH_MEGABYTES.most).default(BATCH_MEGABYTES.usual),
    }),
    run: (request, context) => writePacket(context, request),
  }),

  'packets.open': handler({
    writes: true,
    roles: ANYONE,
    input: z.object({
      path: z.string().min(1),
      passphrase: z.string().nullable(),
      parent: z.string().min(1),
    }),
    run: (packet, context) => openPacket(context, packet),
  }),

  'packets.return': handler({
    writes: true,
    roles: ROLES,
    input: z.object({ out: z.string().min(1) }),
    run: ({ out }, context) => writeReturn(context, out),
  }),

  'packets.discard': handler({
    writes: true,
    roles: ROLES,
    input: z.object({}),
    run: (_input, context) => discardPacket(context),
  }),

  'packets.merge': handler({
    writes: true,
    input: z.object({ paths: z.array(z.string()).min(1) }),
    run: ({ paths }, context) => mergeReturnFiles(context, paths),
  }),
};
