export default [
  // Until now, saving a transcript was finishing it.
  `ALTER TABLE transcript_revisions ADD COLUMN is_finished INTEGER NOT NULL DEFAULT 1`,
];
