/**
 * A pronunciation is phones joined by spaces: ARPAbet in English, and initials and finals in Mandarin.
 * The nucleus of each syllable ends in a digit, which is its stress or its tone.
 */

/** Stands between the words of a spoken form, where a speaker may pause. */
export const WORD_JOIN = '|';

const FINAL_DIGIT = /\d$/;

/** Whether the phone is a vowel or a final. */
export function isNucleus(phone: string): boolean {
  return FINAL_DIGIT.test(phone);
}

/** The phone without its stress or tone. */
export function basePhone(phone: string): string {
  return phone.replace(FINAL_DIGIT, '');
}

/** With or without its stress digit. In ARPAbet, only the names of vowels begin with these letters. */
export function isEnglishVowel(phone: string): boolean {
  return /^[AEIOU]/.test(phone);
}
