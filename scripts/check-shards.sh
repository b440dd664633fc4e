#!/usr/bin/env bash
# Runs the manual's recipes with the real schedulers, killing one shard on the way: check-shards.sh [parallel] [slurm]
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
# Slurm's nodes must all see this folder, so set TMPDIR to a shared disk on a cluster.
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/bin" && ln -s "$root/bin/earmark.js" "$work/bin/earmark"
export PATH=$work/bin:$PATH
cd "$work"

start() { earmark import "$1" "$root"/resources/demo/audio/S0[1-4]-*.opus; }
results() { for kind in transcripts words phones features; do earmark export "$1" $kind; done; }
once_begun() { until grep -qs '}$' shard-1; do sleep 0.1; done; }
by_parallel() { parallel earmark analyze Exam --shard {}/2 --out shard-{} ::: $(seq 2); }
by_slurm() { sbatch --wait --job-name "$work" --array=1-2 --wrap 'earmark analyze Exam --shard $SLURM_ARRAY_TASK_ID/2 --out shard-$SLURM_ARRAY_TASK_ID'; }
kill_parallel() { pkill -KILL -f "^node $work/bin/earmark analyze Exam --shard 1/2"; }
kill_slurm() { scancel --full --signal KILL "$(squeue --noheader --name "$work" --format %F | head -1)_1"; }

start Single && earmark analyze Single
for way in ${*:-parallel slurm}; do
  rm -rf Exam shard-* && start Exam
  "by_$way" &
  once_begun && "kill_$way"
  wait
  [ "$(cat shard-* | grep -c '}$')" -lt 12 ] || { echo "$way: the kill came too late" && exit 1; }
  "by_$way"
  earmark merge Exam shard-* && earmark merge Exam shard-*
  cmp <(results Single) <(results Exam)
  echo "$way: the merged shards equal a single run"
done
