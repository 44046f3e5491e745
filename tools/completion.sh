# shellcheck shell=bash
# Completion for bash. The options are read from each command's help.

# Prints a line for each spelling of an option, with its value's name if that is the next word.
_mpi2gpu_options() {
  { "$1" --help-all || "$1" --help; } 2>/dev/null | awk -F '  +' '/^  -/ {
    count = split($2, words, /,? /)
    value = words[count] ~ /^-/ ? "" : words[count]
    for (i = 1; i <= count; ++i)
      if (match(words[i], /^--?[A-Za-z][-A-Za-z0-9]*=?/))
        print substr(words[i], 1, RLENGTH), value
  }'
}

# _mpi2gpu_values OPTION PLANNER
_mpi2gpu_values() {
  case $1 in
    --device) echo auto gpu sim cpu ;;
    --targets) echo cpu gpu cpu,gpu ;;
    --gpu-arch) echo sm_75 sm_80 sm_86 sm_89 sm_90 sm_100 sm_120 ;;
    --showme) echo command compile incdirs libdirs libs link version ;;
    --plan) "$2" 2>/dev/null | awk '{ for (i = 2; i <= NF; ++i) print $i }' | sort -u ;;
  esac
}

_mpi2gpu() {
  local command=${1/#\~/$HOME} words option value
  local name=${command##*/}
  local planner=${command%"$name"}mpi2gpu-plan
  local -A takes=()
  while read -r option value; do takes[$option]=$value; done < <(_mpi2gpu_options "$command")

  # COMP_WORDS is also broken at = and :, which options and their values contain.
  read -ra words <<<"${COMP_LINE:0:COMP_POINT}_"
  local current=${words[-1]%_} word awaiting='' operands=0 choices=''
  for word in "${words[@]:1:${#words[@]}-2}"; do
    if [[ $awaiting ]]; then
      awaiting=
    elif [[ $word == -* ]]; then
      awaiting=${takes[$word]:+$word}
    else
      ((++operands))
    fi
  done

  COMPREPLY=()
  # What follows the program is the program's.
  [[ $name == rv1run && $operands -ge 1 || $name == mpi2gpu-compare && $operands -ge 2 ]] && return
  if [[ $awaiting ]]; then
    choices=$(_mpi2gpu_values "$awaiting" "$planner")
  elif [[ $current == --*[=:]* ]]; then
    choices=$(_mpi2gpu_values "${current%%[=:]*}" "$planner")
    current=${current#*[=:]}
  elif [[ $current == -* ]]; then
    choices=${!takes[*]}
  elif [[ $name == mpi2gpu-plan ]]; then
    choices=$("$planner" | cut -d ' ' -f 1)
  fi
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$current")
  [[ ${COMPREPLY[0]-} != *= ]] || compopt -o nospace
}

# With no reply, bash completes file names.
complete -o default -F _mpi2gpu mpi2gpu mpi2gpu++ mpi2gpu-compare mpi2gpu-flang mpi2gpu-fort mpi2gpu-plan mpi2gpu-rewrite rv1run
