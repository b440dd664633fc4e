/** An import looks into each recording, so that the user hears at once of one that is too long, cut short or in several tracks. */
import { counted } from '../../../core/report/format';
import type { Context } from '../../app/handler';
import { compute } from '../../compute/compute';
import type { CopyOutcome } from './copy-recordings';

/** Gives the same outcomes, but with a failure for each recording that is too long. Analysis then never opens it. */
export async function checkRecordings(
  context: Context,
  copies: ReadonlyMap<string, CopyOutcome>,
): Promise<Map<string, CopyOutcome>> {
  const outcomes = new Map(copies);
  const paths = [...copies].flatMap(([path, outcome]) => ('hash' in outcome ? [path] : []));
  if (paths.length === 0) return outcomes;

  const { tooLong, cutShort, multitrack } = await compute(context, 'surveyRecordings', paths);
  for (const { path, reason } of tooLong) outcomes.set(path, { failure: reason });

  function tell(found: readonly string[], what: string, consequence: string): void {
    if (found.length === 0) return;
    context.notify(`${what}: ${counted(found.length, 'recording')}, such as ${found[0]}. ${consequence}`);
  }
  const overlong = tooLong.map(({ path }) => path);
  tell(overlong, 'Too long', 'Such a file is not copied.');
  tell(cutShort, 'Cut short', 'What is left can be played, but gets no machine score.');
  tell(
    multitrack,
    'With several audio tracks',
    'The first that has sound is used, unless you name a channel of another.',
  );
  return outcomes;
}
