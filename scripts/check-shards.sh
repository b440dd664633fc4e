#!/usr/bin/env bash
# Runs the manual's recipes with the real schedulers, killing one shard on the way: check-shards.sh [parallel] [slurm]
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
# Slurm's nodes must all see this folder, so set TMPDIR to a shared disk on a cluster.
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/bin"
ln -s "$root/bin/earmark.js" "$work/bin/earmark"
export PATH=$work/bin:$PATH
cd "$work"

# Four candidates, with three responses each.
response_count=12
# A shard has a line of JSON for each response that it has finished.
finished_line='}$'

import_responses() {
  earmark import "$1" "$root"/resources/demo/audio/S0[1-4]-*.opus
}

export_results() {
  for kind in transcripts words phones features; do
    earmark export "$1" $kind
  done
}

wait_for_first_result() {
  until grep -qs "$finished_line" shard-1; do
    sleep 0.1
  done
}

analyze_by_parallel() {
  # Each shard notes its process id, so that one can be killed.
  parallel 'echo $$ >process-{}; exec earmark analyze Exam --shard {}/2 --out shard-{}' ::: $(seq 2)
}

analyze_by_slurm() {
  sbatch --wait --job-name "$work" --array=1-2 \
    --wrap 'earmark analyze Exam --shard $SLURM_ARRAY_TASK_ID/2 --out shard-$SLURM_ARRAY_TASK_ID'
}

kill_first_shard_of_parallel() {
  kill -KILL "$(cat process-1)"
}

kill_first_shard_of_slurm() {
  scancel --full --signal KILL "$(squeue --noheader --name "$work" --format %F | head -1)_1"
}

import_responses Single
earmark analyze Single

for way in ${*:-parallel slurm}; do
  rm -rf Exam shard-*
  import_responses Exam

  "analyze_by_$way" &
  wait_for_first_result
  "kill_first_shard_of_$way"
  wait
  if [ "$(cat shard-* | grep -c "$finished_line")" -ge $response_count ]; then
    echo "$way: the kill came too late"
    exit 1
  fi

  "analyze_by_$way"
  earmark merge Exam shard-*
  # Merging again must change nothing.
  earmark merge Exam shard-*
  cmp <(export_results Single) <(export_results Exam)
  echo "$way: the merged shards equal a single run"
done
