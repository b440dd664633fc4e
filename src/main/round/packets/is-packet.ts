import type { Database } from '../../database/database';
import { readSetting } from '../../database/settings';
import { PACKET_ORIGIN } from './format';

/** Whether a database is that of an opened packet, and not of a project. */
export async function isPacket(db: Database): Promise<boolean> {
  const origin = await readSetting(db, PACKET_ORIGIN);
  return origin !== null;
}
