import type { Command } from 'commander';
import { counted } from '../../../core/report/format';
import { withProject } from '../../api';
import { tell } from '../../terminal';
import { parseCount } from '../../values';

export function packetCommand(round: Command): void {
  round
    .command('packet <project> <person>')
    .description(
      "write a person's open work to a file, or several if it is large; the passphrase is read from EARMARK_PASSPHRASE",
    )
    .requiredOption('--out <file>', 'ending in .earmark-packet')
    .option('--batch-mb <number>', 'start another file after this much audio (default: 200)', parseCount)
    .option('--no-encryption', 'leave it unencrypted')
    .action(async (folder, person, { out, encryption, batchMb }, command: Command) => {
      const passphrase = encryption ? process.env.EARMARK_PASSPHRASE : null;
      if (passphrase === undefined) command.error('error: set EARMARK_PASSPHRASE, or add --no-encryption');

      const packed = await withProject(folder, (call) =>
        call('packets.write', { person, out, passphrase, batchMegabytes: batchMb }),
      );
      tell(`Packed ${counted(packed, 'response')}.`);
    });
}

export function mergeReturnsCommand(round: Command): void {
  round
    .command('merge <project> <return...>')
    .description('take in the files that came back from packets')
    .action(async (folder, paths) => {
      const { ratings, revisions, dropped } = await withProject(folder, (call) =>
        call('packets.merge', { paths }),
      );
      const merged = `${counted(ratings, 'new rating')} and ${counted(revisions, 'transcript')}`;
      tell(`Merged ${merged}; dropped ${dropped} for responses that are no longer in the project.`);
    });
}
