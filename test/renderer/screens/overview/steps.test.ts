import { expect, test } from 'vitest';
import { nextStep } from '../../../../src/renderer/screens/overview/steps';

/** Ten responses, all analysed and rated, and not yet locked. */
function factsWith({ analysis, setup, results }) {
  return {
    analysis: { analyzed: 10, pending: 0, unscorable: 0, failed: 0, ...analysis },
    setup: { hasRubric: true, hasRaters: true, hasBegun: true, ...setup },
    results: {
      counts: { final: 10 },
      flags: [],
      isLocked: false,
      lockable: 10,
      vacancies: 0,
      withoutMachine: 0,
      ...results,
    },
  };
}

test.each([
  ['Import', { analysis: { analyzed: 0 } }],
  ['Analyse', { analysis: { pending: 1 }, results: { counts: { waiting: 10 } } }],
  ['Analyse', { analysis: { pending: 1 }, results: { withoutMachine: 1 } }],
  ['Settle', { analysis: { pending: 10 }, results: { counts: { final: 9, 'needs-adjudication': 1 } } }],
  ['Lock', { analysis: { pending: 10 } }],
  ['Rubric', { setup: { hasRubric: false } }],
  ['Raters', { setup: { hasRaters: false, hasBegun: false } }],
  ['Assign', { results: { counts: { final: 9, unrated: 1 } } }],
  ['Assign', { results: { counts: { waiting: 10 }, vacancies: 2 } }],
  ['Rate', { results: { counts: { waiting: 10 } } }],
  ['Settle', { results: { counts: { waiting: 9, 'needs-adjudication': 1 } } }],
  ['Lock', {}],
  ['Lock', { results: { isLocked: true, lockable: 1 } }],
  ['Export', { results: { isLocked: true, lockable: 0 } }],
  [
    'Export',
    { analysis: { pending: 1 }, results: { counts: { final: 9, unrated: 1 }, isLocked: true, lockable: 0 } },
  ],
])('the next step is %s with %j', (name, changes) => {
  expect(nextStep(factsWith(changes), false).name).toBe(name);
});

test('the set-up need not wait for an analysis that is under way', () => {
  const facts = factsWith({ analysis: { pending: 5 }, setup: { hasRubric: false } });
  expect(nextStep(facts, true).name).toBe('Rubric');
});
