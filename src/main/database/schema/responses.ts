import type { Generated } from 'kysely';
import type { Role } from '../../../core/rating/roles';
import type { TaskType } from '../../../core/rating/task-types';

export interface ResponseTables {
  /** `value` is JSON. */
  settings: { name: string; value: string };
  prompts: {
    id: string;
    task_type: TaskType | null;
    text: string | null;
    notes: string | null;
    stimulus_text: string | null;
    /** A picture or a sound, kept and named as recordings are, and its media type. */
    stimulus_file: string | null;
    stimulus_type: string | null;
    /** How much the prompt counts in a speaker's total. */
    weight: Generated<number>;
  };
  /** Salted hashes of what deleted speakers were known by, so that no import or restore brings them back. */
  deletion_markers: {
    /** A speaker's id, a response's id, the hash of a recording, or a transcript as a model holds it. */
    kind: 'speaker' | 'response' | 'recording' | 'text';
    salt: string;
    hash: string;
    /** For a recording that others share: the copy in which the speaker is silenced. */
    replacement: string | null;
  };
  /** Of deleted speakers' responses. A token is random, so it needs no hiding. */
  deleted_tokens: { token: string };
  /** What has gone from this database, but perhaps not yet from the backups and the disk. `content` is JSON. */
  unfinished_erasures: { id: string; content: string };
  /** The pictures and sounds that prompts have had. Their files stay, since a backup may still name them. */
  former_stimuli: { hash: string };
  responses: {
    key: Generated<number>;
    /** The user's `response_id`. It often names the speaker, so raters get `token` instead. */
    id: string;
    token: Generated<string>;
    speaker_id: string | null;
    prompt_id: string | null;
    task_type: TaskType | null;
    reference_text: string | null;
    /** A standard reading, recorded or synthetic, or a sample for training raters, is nobody's result. */
    use: Generated<'candidate' | 'standard' | 'synthetic' | 'sample'>;
    /** JSON: group column to value. */
    groups: Generated<string>;
    /** The SHA-256 of the recording, which names its file. Null for a text-only response or a failed import. */
    recording: string | null;
    original_name: string | null;
    /** Why the recording could not be copied into the project. */
    import_failure: string | null;
    /** From 0. Null mixes all channels. */
    channel: number | null;
    /** The part of the recording that is the response, in seconds. Null for the whole. */
    span_start: number | null;
    span_end: number | null;
    /** The transcript revision in force. */
    revision_id: string | null;
    /** A trigger raises it whenever something that analysis reads has changed. */
    input_version: Generated<number>;
  };
  /** `kept_from` is JSON: the groups that this person must not rate. */
  /** `access_code` is JSON: the salt and hash of the code with which they sign in to a protected project. */
  people: { id: string; role: Role; kept_from: Generated<string>; access_code: string | null };
  audit: {
    key: Generated<number>;
    at: string;
    person_id: string | null;
    /** The name of the handler that made it, or `note` for an entry from before they were recorded. */
    kind: string;
    /** A sentence. */
    action: string;
    /** JSON. */
    details: string;
    /** The response that it names, with which it is deleted. */
    response_key: number | null;
    /** In place of the key, while a restore has set that response aside. */
    response_token: string | null;
  };
  /** `content` is JSON. */
  drafts: { person_id: string; response_key: number; kind: 'rating' | 'transcript'; content: string };
  sign_offs: { revision_id: string; person_id: string; at: string };
  /** `content` is JSON: the imported annotation, whose other tiers are written back on export. */
  foreign_tiers: { response_key: number; content: string };
  transcript_revisions: {
    id: string;
    response_key: number;
    parent_id: string | null;
    /** Null for an imported transcript. */
    author_id: string | null;
    created_at: string;
    text: string;
    /** JSON: word times and labels set by hand. */
    overrides: Generated<string>;
    /** 0 where its author has saved only as far as they had come. */
    is_finished: Generated<0 | 1>;
  };
}
