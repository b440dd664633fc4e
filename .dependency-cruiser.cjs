const forbid = (name, from, to) => ({ name, severity: 'error', from, to });
const unlessOnlyTypes = { dependencyTypesNot: ['type-only'] };

const FEATURES = 'adaptation|agreement|analysis|project|responses|round|scoring|transcripts';
/** The two files that put the features together. The rest of `app` is what the features build on. */
const DOOR = '^src/main/app/(api|handlers)\\.ts$';
const FEATURE_HANDLERS = `^src/main/(${FEATURES})/.*handlers\\.ts$`;

/** The folders of `src/main` that lie under the features, each with the others that it may import. */
const FOUNDATIONS = {
  jobs: [],
  files: [],
  database: ['files', 'jobs'],
  network: ['jobs'],
  speech: ['files', 'jobs', 'network'],
  compute: ['jobs', 'speech'],
  app: ['database', 'files', 'jobs'],
};

const foundationRules = Object.entries(FOUNDATIONS).map(([folder, allowed]) =>
  forbid(
    `${folder}-imports-only-what-lies-under-it`,
    { path: `^src/main/${folder}/`, pathNot: DOOR },
    { path: `^src/main/(?!(${[folder, ...allowed].join('|')})/)` },
  ),
);

module.exports = {
  forbidden: [
    forbid('no-cycles', {}, { circular: true }),

    // Runtimes
    forbid('core-stands-alone', { path: '^src/core' }, { path: '^src/(?!core)' }),
    forbid('no-node-outside-main', { path: '^src/(core|renderer)' }, { dependencyTypes: ['core'] }),
    forbid(
      'renderer-takes-only-types-from-main',
      { path: '^src/renderer' },
      { path: '^src/(main|cli|preload)', ...unlessOnlyTypes },
    ),
    forbid('nothing-imports-the-renderer', { path: '^src/(?!renderer)' }, { path: '^src/renderer' }),
    forbid(
      'electron-stays-in-desktop',
      { path: '^src/(?!main/desktop|preload)' },
      { path: 'node_modules/electron/' },
    ),

    // The ways in, the door and the features
    forbid(
      'the-ways-in-use-the-door',
      { path: '^src/(cli|main/desktop)' },
      { path: `^src/main/(${FEATURES}|database|speech|compute)/`, ...unlessOnlyTypes },
    ),
    forbid('main-knows-no-way-in', { path: '^src/main/(?!desktop)' }, { path: '^src/(cli|main/desktop)' }),
    forbid('features-do-not-call-the-door', { path: `^src/main/(${FEATURES})/` }, { path: DOOR }),
    forbid('only-the-door-imports-handlers', { path: '^src/', pathNot: DOOR }, { path: FEATURE_HANDLERS }),
    ...foundationRules,

    // Storage
    forbid(
      'sql-stays-in-sql-folders',
      { path: '^src/', pathNot: '^src/main/(database|[^/]+/sql)/' },
      { path: 'node_modules/kysely/' },
    ),
    forbid(
      'sql-returns-plain-records',
      { path: '^src/main/[^/]+/sql/' },
      { path: '^src/main/(?!(database|files|[^/]+/sql)/)' },
    ),
    forbid(
      'migrations-are-only-for-migrating',
      { path: '^src/', pathNot: '^src/main/database/(migrations/|database\\.ts$)' },
      { path: '^src/main/database/migrations/' },
    ),
    forbid(
      'migrations-stand-alone',
      { path: '^src/main/database/migrations/' },
      { path: '^src/(?!main/database/migrations/)' },
    ),

    // Native libraries
    forbid('one-driver-file', { path: '^src/(?!main/database/driver)' }, { path: 'node_modules/sqlite3/' }),
    forbid(
      'onnxruntime-loads-where-its-telemetry-is-off',
      { pathNot: '^src/main/speech/onnx/runtime' },
      { path: 'node_modules/onnxruntime-node/' },
    ),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'node', 'default'] },
  },
};
