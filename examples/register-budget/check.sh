#!/usr/bin/env bash
# For CI: fails if a shader in FOLDER costs more than it did at the git revision BASE.
set -euo pipefail
base=${1:?usage: check.sh BASE FOLDER}
folder=${2:?usage: check.sh BASE FOLDER}
sinter=${SINTER:-node_modules/.bin/sinter}

# In the project, whose config and packages the shaders may need. Sinter passes over a hidden folder.
before=$(mktemp -d "$folder/.before.XXXXXX")
trap 'rm -rf "$before"' EXIT
git -C "$folder" archive "$base" . | tar -x -C "$before"

# Both sides go through the same Sinter, so an update of Sinter breaks no budget.
"$sinter" stats "$before" --json >"$before/stats.jsonl"

# Registers and occupancy may not get worse at all, and the rest by 5%.
"$sinter" stats "$folder" --json |
  "$sinter" report "$before/stats.jsonl" - --markdown --budget \
    --tolerance 5 --tolerance pre_sched_vgprs=0 --tolerance waves_per_simd=0
