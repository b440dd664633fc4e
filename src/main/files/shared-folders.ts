/** Tells whether other computers may reach a folder too. */
import { realpath, statfs } from 'node:fs/promises';

export type FolderSharing = 'local' | 'network' | 'synced';

/** What Linux's `statfs` calls the file systems that lie on another computer, or on the host of a virtual one. */
const NETWORK_FILE_SYSTEMS = {
  nfs: 0x6969,
  smb: 0x517b,
  smb2: 0xfe534d42,
  cifs: 0xff534d42,
  lustre: 0x0bd00bd0,
  gpfs: 0x47504653,
  beegfs: 0x19830326,
  panfs: 0xaad7aaea,
  ceph: 0x00c36400,
  afs: 0x5346414f,
  gfs2: 0x01161970,
  ocfs2: 0x7461636f,
  plan9: 0x01021997,
  virtualBox: 0x786f4256,
  /** Among them sshfs, GlusterFS and the shares that a Linux desktop mounts. */
  fuse: 0x65735546,
};

/** Windows resolves a mapped drive to its server. macOS mounts shares, and also removable disks, under /Volumes. */
const NETWORK_PATH = /^(\\\\|\/Volumes\/)/;
const SYNCED_PATH =
  /[\\/](OneDrive|Dropbox|Google Drive|My Drive|Shared drives|CloudStorage|Mobile Documents|iCloudDrive|Nextcloud|ownCloud)( [-(][^\\/]*)?([\\/]|$)/;

export async function sharingOf(folder: string): Promise<FolderSharing> {
  const path = await realpath(folder);
  const type = process.platform === 'linux' ? (await statfs(path)).type : undefined;
  return sharingAt(path, type);
}

/** `path` has no links in it. */
export function sharingAt(path: string, fileSystemType?: number): FolderSharing {
  if (SYNCED_PATH.test(path)) return 'synced';
  const isRemote = Object.values(NETWORK_FILE_SYSTEMS).some((type) => type === fileSystemType);
  return isRemote || NETWORK_PATH.test(path) ? 'network' : 'local';
}
