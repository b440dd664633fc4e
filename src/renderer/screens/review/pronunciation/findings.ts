import type { AlignedWord } from '../../../../core/alignment/timeline';
import { isWeakPhone } from '../../../../core/pronunciation/rated-timeline';
import { toIpa } from '../../../../core/text/ipa';
import { isNucleus } from '../../../../core/text/phones';

const PRIMARY_STRESS = '1';

/** In the International Phonetic Alphabet. Mandarin's initials and finals stay in pinyin. */
export function soundSymbol(phone: string): string {
  return toIpa(phone, false).trim() || phone;
}

export function quotedSound(phone: string): string {
  return `/${soundSymbol(phone)}/`;
}

/** A sentence for each thing that is amiss with a word. */
export function findingsOf({ phones, saidInstead, hasWrongStress }: AlignedWord): string[] {
  const weak = phones.filter(isWeakPhone);
  const findings = weak.flatMap(({ phone, heard }) =>
    heard ? `${quotedSound(phone)} sounded like ${quotedSound(heard)}.` : [],
  );

  const unclear = weak.filter(({ heard }) => !heard).map(({ phone }) => quotedSound(phone));
  if (unclear.length > 0) findings.push(`Unclear or missing: ${unclear.join(', ')}.`);
  if (saidInstead) findings.unshift(`The transcript has “${saidInstead}”.`);
  if (hasWrongStress) {
    const vowels = phones.filter(({ phone }) => isNucleus(phone));
    const stressed = vowels.findIndex(({ phone }) => phone.endsWith(PRIMARY_STRESS));
    findings.push(`The stress may be wrong: it belongs on syllable ${stressed + 1} of ${vowels.length}.`);
  }
  return findings.length > 0 ? findings : ['Unclear as a whole.'];
}
