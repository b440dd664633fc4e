import type { CallOutput } from '../../api/call';

/** A response as the editor opens it, with its saved transcript, any draft, and its revisions. */
export type ResponseToTranscribe = CallOutput<'transcripts.open'>;
/** A text with its words' overrides. */
export type TranscriptInEditor = ResponseToTranscribe['saved'];
/** The timing, features and machine scores that a transcript would give. */
export type EditPreview = CallOutput<'transcripts.preview'>;
/** What is in the editor, with the revision that it began from. */
export type TranscriptEdit = NonNullable<ResponseToTranscribe['draft']>;
export type TranscriptListEntry = CallOutput<'transcripts.queue'>[number];
