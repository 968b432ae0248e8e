$ grep -c "é" notes.txt
# <- punctuation.special
# ^^^^ function.call
#      ^^ variable.parameter
#         ^^^ string
if 3 "lines"
# <- none
#    ^^^^^^^ none
ada@box:~/src$ docker run \
    --rm image
#   ^^^^ variable.parameter
(venv) $ for name in a b; do
>   echo "$name"
> done
# <- punctuation.special
# ^^^^ keyword.repeat
a
b
[root@box etc]# cat <<END
> some text
> END
# ^^^ label
some text
#    ^^^^ none
% ls |
  wc -l
# ^^ function.call
100% done
#    ^^^^ none
PS C:\> cd C:\src\
#  ^^^^ punctuation.special
#       ^^ function.builtin
