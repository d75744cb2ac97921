#!/bin/sh
# Runs the program on the first card, or on ttsim if TTSIM_{{.CHIP}} names its libttsim.so. Build it first: see README.md.
set -eu
cd "$(dirname "$0")"
: "${TT_METAL_HOME:?must name the TT-Metalium installation}"
# Metalium pastes this path into shell commands, so it cannot be in a folder of any name.
TT_METAL_CACHE=$(mktemp -d /tmp/tilewright-XXXXXX)
trap 'rm -rf "$TT_METAL_CACHE"' EXIT
export TT_METAL_CACHE TT_METAL_RUNTIME_ROOT="$TT_METAL_HOME" TT_METAL_SLOW_DISPATCH_MODE=1 TT_METAL_INSPECTOR=0
export TT_METAL_LOGGER_LEVEL="${TT_METAL_LOGGER_LEVEL:-error}" USER="${USER:-tilewright}"
{{- if .PrintingCores}}
export TT_METAL_DPRINT_CORES='{{.PrintingCores}}'
{{- end}}
if [ -n "${TTSIM_{{.CHIP}}:-}" ]; then
{{- if .Shim}}
  export TT_METAL_SIMULATOR="$TT_METAL_HOME/ttsim/{{.Chip}}" TTSIM_LIB="$TTSIM_{{.CHIP}}"
  LD_PRELOAD=build/libttsim_shim.so build/host manifest.json
  exit
{{- else}}
  export TT_METAL_SIMULATOR="$TTSIM_{{.CHIP}}"
{{- end}}
fi
build/host manifest.json
