#!/usr/bin/env bash
#  ^ keyword.directive
# Backs up folders — naïvely.
#                    ^ comment
set -euo pipefail
# <- function.builtin
#   ^ variable.parameter
#        ^ none
source ./lib.sh
# <- keyword.import
readonly MAX_TRIES=3 greeting='héllo $USER'
# <- keyword.modifier
#        ^ constant
#                 ^ operator
#                  ^ number
#                    ^ variable
#                                    ^ string
declare -A sizes=([small]=1 [large]=20)
# <- keyword.modifier
#       ^ variable.parameter
#          ^ variable
#                ^ punctuation.bracket
tabbed=$'a\tb' empty= sum+=1
#        ^ string
#          ^ string.escape
#              ^ variable
#                        ^ operator

back_up() {
# <- function
#      ^ punctuation.bracket
#         ^ punctuation.bracket
  local source_dir=$1 count
# ^ keyword.modifier
#       ^ variable
#                  ^ punctuation.special
#                   ^ variable.parameter
#                     ^ variable
  echo "from ${source_dir%/*} to $HOME: $# $(date +%s)" >&2
# ^ function.builtin
#       ^ string
#            ^ punctuation.special
#              ^ variable
#                        ^ operator
#                                 ^ variable.builtin
#                                        ^ variable.builtin
#                                          ^ punctuation.special
#                                            ^ function.call
#                                                 ^ none
#                                                       ^ operator
#                                                         ^ number
  LC_ALL=C tar --create -f "${2:-out.tar}" a#b done 2>/dev/null || return 1
# ^ constant
#          ^ function.call
#              ^ variable.parameter
#                             ^ variable.parameter
#                              ^ operator
#                                           ^ none
#                                              ^ none
#                                                   ^ number
#                                                     ^ string.special.path
#                                                               ^ operator
#                                                                  ^ keyword.return
  printf '%s\n' "${sizes[@]}" "${#count}" `uname -r` | sort &
#         ^ string
#                  ^ variable
#                        ^ character.special
#                                ^ operator
#                                         ^ punctuation.special
#                                          ^ function.call
#                                                    ^ operator
#                                                      ^ function.call
}

function clean-up {
# <- keyword.function
#        ^ function
  unset count; exit 0
# ^ function.builtin
#       ^ variable
#            ^ punctuation.delimiter
#              ^ keyword.return
}

if [[ -f $file && $name =~ ^[a-z]+(#|x)$ ]]; then
# <- keyword.conditional
#  ^ punctuation.bracket
#     ^ operator
#              ^ operator
#                       ^ operator
#                            ^ string.regexp
#                                            ^ keyword.conditional
  diff <(ls) - <<< "$name"
#      ^ punctuation.special
#        ^ function.call
#              ^ operator
elif ! [ "$a" = b -o 1 -lt 2 ]; then :
# <- keyword.conditional
#    ^ operator
#             ^ operator
#                      ^ operator
#                                    ^ function.builtin
else
  (( total += count << 2, total > 0x1f ))
#    ^ variable
#          ^ operator
#             ^ variable
#                   ^ operator
#                                 ^ number
fi

for ((i = 0; i < 3; i++)); do echo $((i * 2)) {1..5}; done
# <- keyword.repeat
#     ^ variable
#                    ^ operator
#                          ^ keyword.repeat
#                                  ^ punctuation.special
#                                       ^ operator
#                                                     ^ keyword.repeat
for item in *.txt; do continue; done
#   ^ variable
#        ^ keyword.repeat
#                     ^ keyword.repeat
while true; do break; done
# <- keyword.repeat
#     ^ boolean

kind=$(case $1 in
#      ^ keyword.conditional
#              ^ keyword.conditional
  -h | --help) echo help ;;
# ^ string.regexp
#    ^ operator
#      ^ string.regexp
#            ^ punctuation.bracket
#              ^ function.builtin
#                        ^ punctuation.delimiter
  *.gz | "x y") gunzip ;&
#   ^ string.regexp
#         ^ string
  *) exit ;;
esac)
# <- keyword.conditional

cat <<EOF | sort
#   ^ operator
#     ^ label
#           ^ function.call
It's $USER in $(pwd)
# <- string
#     ^ variable.builtin
#               ^ function.builtin
EOF
# <- label
cat <<-'END'
	Not $expanded
#     ^ string
	END
