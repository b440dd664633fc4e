import { expect, test } from 'vitest';
import { sharingAt } from '../../../src/main/files/shared-folders';

const EXT4 = 0xef53;

test.each([
  ['/home/ana/Exam', EXT4, 'local'],
  ['/home/ana/Dropbox study/Exam', EXT4, 'local'],
  ['C:\\Users\\ana\\Exam', undefined, 'local'],
  ['/scratch/Exam', 0x6969, 'network'],
  ['/mnt/school/Exam', 0xfe534d42, 'network'],
  ['\\\\server\\staff\\Exam', undefined, 'network'],
  ['/Volumes/Staff/Exam', undefined, 'network'],
  ['C:\\Users\\ana\\OneDrive - School\\Exam', undefined, 'synced'],
  ['/Users/ana/Library/CloudStorage/Box-Box/Exam', undefined, 'synced'],
])('%s on the file system %s is %s', (path, type, sharing) => {
  expect(sharingAt(path, type)).toBe(sharing);
});
