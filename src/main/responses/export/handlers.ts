import { z } from 'zod';
import { FORMAT_NAMES } from '../../../core/formats/transcript-formats';
import type { Report } from '../../../core/report/report';
import { TABLE_KINDS } from '../../../core/table-kinds';
import { STAFF_OR_VISITOR } from '../../app/actor';
import { handler } from '../../app/handler';
import { writeReportFile } from '../../app/report-file';
import { writeTranscriptFiles } from '../../transcripts/export/files';
import { convertTranscriptFile } from './convert';
import { writeTable, type TextSink } from './write';

export const exportHandlers = {
  'export.table': handler({
    input: z.object({
      kind: z.enum(TABLE_KINDS),
      out: z.string().optional(),
      write: z.custom<TextSink>((value) => typeof value === 'function').optional(),
    }),
    run: ({ kind, ...destination }, context) => writeTable(context, kind, destination),
  }),

  'export.transcripts': handler({
    input: z.object({
      format: z.enum([...FORMAT_NAMES, 'kaldi']),
      /** A folder, or one file for the formats that hold many responses. */
      out: z.string().min(1),
      source: z.enum(['best', 'recognized']).default('best'),
      ids: z.array(z.string()).optional(),
    }),
    run: (request, context) => writeTranscriptFiles(context, request),
  }),

  'export.convert': handler({
    roles: STAFF_OR_VISITOR,
    input: z.object({
      path: z.string(),
      out: z.string(),
      format: z.enum(FORMAT_NAMES).optional(),
      encoding: z.string().optional(),
      candidate: z.array(z.string()).optional(),
      examiner: z.array(z.string()).optional(),
    }),
    run: (request) => convertTranscriptFile(request),
  }),

  'export.report': handler({
    roles: STAFF_OR_VISITOR,
    input: z.object({
      report: z.custom<Report>((value) => typeof value === 'object'),
      out: z.string().min(1),
    }),
    run: ({ report, out }, { shell }) => writeReportFile(shell, out, report.title, [report]),
  }),
};
