/** From how often each score was given, in ascending order, the rank that its ties share, less a half. */
export function midRanks(counts: ArrayLike<number>): number[] {
  let countSoFar = 0;
  return Array.from(counts, (count) => {
    countSoFar += count;
    return countSoFar - count / 2;
  });
}
