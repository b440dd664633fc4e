import { useState, type ReactNode } from 'react';
import type { Role } from '../../../core/rating/roles';
import { takeInReturns } from '../../actions/packets';
import { chooseFiles } from '../../api/file-dialogs';
import { runAction } from '../../api/notices';
import { useCall } from '../../api/queries';
import { goToSetup } from '../../state/navigation';
import { useScreenState } from '../../state/screen-state';
import { Button } from '../../ui/Button';
import { EmptyState } from '../../ui/EmptyState';
import { QueryView } from '../../ui/QueryView';
import { Screen, ScreenSection } from '../../ui/Screen';
import { FurtherWork } from './FurtherWork';
import { MakePacketDialog } from './MakePacketDialog';
import { RatingPlanForm } from './RatingPlanForm';
import { WorkloadTable } from './WorkloadTable';

async function chooseAndMergeReturns(): Promise<string> {
  const paths = await chooseFiles('Returns from packets', ['earmark-return']);
  return takeInReturns(paths);
}

export function RatersScreen(): ReactNode {
  const query = useCall('round.raters', {});
  const [packetFor, setPacketFor] = useState<string | null>(null);
  const [unticked, setUnticked] = useScreenState<readonly string[]>('unticked raters', []);

  const namesOf = (role: Role): string[] =>
    query.data?.filter((person) => person.role === role).map(({ id }) => id) ?? [];
  const tools = (
    <>
      <Button onPress={() => goToSetup('People')}>Add people</Button>
      <Button onPress={() => runAction(chooseAndMergeReturns)}>Merge returns…</Button>
    </>
  );
  return (
    <Screen title="Raters" tools={tools}>
      <QueryView query={query}>
        {(people) =>
          people.length === 0 ? (
            <EmptyState text="There are no raters yet.">
              <Button kind="primary" onPress={() => goToSetup('People')}>
                Add raters
              </Button>
            </EmptyState>
          ) : (
            <div className="page">
              <ScreenSection
                title="Progress"
                hint="Calibration and checks give the share of agreed scores that each person matched."
              >
                <WorkloadTable people={people} unticked={unticked} onMakePacket={setPacketFor} />
              </ScreenSection>
              <div className="columns">
                <RatingPlanForm
                  raters={namesOf('rater')}
                  unticked={{ value: unticked, onChange: setUnticked }}
                />
                <FurtherWork staff={namesOf('staff')} annotators={namesOf('annotator')} />
              </div>
            </div>
          )
        }
      </QueryView>
      {packetFor !== null && <MakePacketDialog person={packetFor} onClose={() => setPacketFor(null)} />}
    </Screen>
  );
}
