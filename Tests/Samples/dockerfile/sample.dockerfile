# syntax=docker/dockerfile:1
# ^ keyword.directive
# Builds the café — naïvely.
# ^ comment
ARG BASE_VERSION=3.12
# <- keyword
#   ^ constant
#               ^ operator
#                ^ string
FROM --platform=linux/amd64 python:${BASE_VERSION}-slim AS build_stage
# <- keyword.import
#    ^ variable.parameter
#                           ^ module
#                                 ^ punctuation.delimiter
#                                  ^ punctuation.special
#                                    ^ constant
#                                                  ^ string.special
#                                                       ^ keyword.import
#                                                          ^ label
LABEL org.example.title="Café \"one\"" version=1
# <- keyword
#     ^ property
#                        ^ string
#                             ^ string.escape
ENV APP_HOME=/srv/app \
    log_level='info $x' PATH="$APP_HOME/bin"
#   ^ variable
#              ^ string
#                   ^ string
#                       ^ constant
#                             ^ punctuation.special
#                              ^ constant
#                                      ^ string
WORKDIR $APP_HOME/src
# <- keyword
#        ^ constant
#                ^ string.special.path
COPY --from=build_stage app.py /srv/
# <- keyword
#    ^ variable.parameter
#                       ^ string.special.path
RUN --mount=type=cache,target=/var/cache apt-get update && echo "in $APP_HOME"
# <- keyword
#     ^ variable.parameter
#           ^ property
#                     ^ punctuation.delimiter
#                                        ^ function.call
#                                                       ^ operator
#                                                          ^ function.builtin
#                                                                ^ string
RUN if test -d /srv; then \
# A comment inside the command.
      make -j 4; \
    fi
#   ^ keyword.conditional
RUN <<EOF
set -e
make install
# <- function.call
#    ^ none
EOF
# <- label
COPY <<NOTE /etc/motd
#      ^ label
#           ^ string.special.path
It's ready
NOTE
user app:staff
# <- keyword
#    ^ string
#       ^ punctuation.delimiter
EXPOSE 8080/tcp 53
#      ^ number
#           ^ keyword.modifier
#               ^ number
VOLUME /data
STOPSIGNAL SIGTERM
#          ^ constant
HEALTHCHECK --interval=30s CMD curl -f localhost || exit 1
#             ^ variable.parameter
#                          ^ keyword
#                              ^ function.call
#                                                   ^ keyword.return
ONBUILD RUN make
# <- keyword.modifier
#       ^ keyword
#           ^ function.call
ENTRYPOINT ["python", "a\tb"]
#          ^ punctuation.bracket
#            ^ string
#                   ^ punctuation.delimiter
#                       ^ string.escape
