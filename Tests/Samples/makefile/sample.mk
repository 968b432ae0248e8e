# Builds the café — naïvely.
# ^ comment
include config.mk
# <- keyword.import
#       ^ string.special.path
-include $(DEPS)
# <- keyword.import
#        ^ punctuation.special
#          ^ constant
#              ^ punctuation.special
CC ?= cc
# <- variable.builtin
#  ^ operator
#     ^ string
out_dir := build/é
# <- variable
#       ^ operator
#          ^ string
SOURCES = $(wildcard src/*.c) \
          main.c
#         ^ string
OBJECTS = $(SOURCES:.c=.o) $(patsubst %.c,%.o,${extra})
# <- constant
#           ^ constant
#                  ^ operator
#                            ^ function.builtin
#                                               ^ variable
TODAY := $(shell date -u | cut -c $(WIDTH))
#          ^ function.builtin
#                ^ function.call
#                     ^ variable.parameter
#                          ^ function.call
#                                   ^ constant
HOST != uname -n
#    ^ operator
#       ^ function.call
export PREFIX = /usr
# <- keyword.modifier
#      ^ constant
override FLAGS += -g
# <- keyword.modifier
#              ^ operator
unexport secret
#        ^ variable
vpath %.c src
# <- keyword

ifeq ($(MODE),debug)
# <- keyword.conditional
#    ^ punctuation.bracket
#       ^ constant
#             ^ string
  $(info debugging)
#   ^ function.builtin
else ifdef FAST
# <- keyword.conditional
#    ^ keyword.conditional
#          ^ constant
  LEVEL = 2
endif
# <- keyword.conditional

define banner
echo $(1)
endef
# <- keyword.directive.define

.PHONY: all clean
# <- function.builtin
#     ^ punctuation.delimiter
#       ^ string.special.path
all: app | $(out_dir)
# <- function
#    ^ string.special.path
#        ^ operator
#            ^ variable
app: FLAGS += -O2
# <- function
#    ^ constant

%.o: %.c
	@echo "building $@ in $(out_dir)" && mkdir -p $(@D)
#^ operator
# ^ function.builtin
#       ^ string
#                ^ variable.builtin
#                      ^ punctuation.special
#                        ^ variable
#                                  ^ operator
#                                     ^ function.call
#                                                ^ variable.builtin
	$(CC) -c $< -o $@
#  ^ variable.builtin
#      ^ variable.parameter
#         ^ variable.builtin
	for f in $(SOURCES); do \
	  wc -l $$f $$(pwd); \
	done
#^ keyword.repeat

clean:: ; -rm -f app $(call quote,x)
# <- function
#         ^ operator
#          ^ function.call
#                      ^ function.builtin

stamp:
	if true; then $(PYTHON) -m site; fi
#                ^^^^^^ constant
#                        ^^ variable.parameter
	$(CP) `which cc` .
#       ^^^^^ function.call
