import type { ReactNode } from 'react';
import { act, useCall } from '../api';
import { overlay } from '../navigation';
import { Button } from '../ui/controls';
import { Empty } from '../ui/layout';
import { sendBack } from './commands';

/** The end of a queue. In a packet, it says how the work gets back. */
export function Finished({ text }: { text: string }): ReactNode {
  if (!useCall('session.state', {}).data?.isPacket) return <Empty text={text} />;
  return (
    <Empty text="You have finished this packet. Save your work as a file and send it to your coordinator. Once they have it, delete the packet, which holds candidates' voices.">
      <Button kind="primary" onPress={() => act(sendBack)}>
        Send back…
      </Button>
      <Button onPress={() => overlay.set({ name: 'discard' })}>Delete the packet…</Button>
    </Empty>
  );
}
