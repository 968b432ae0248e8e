#!/usr/bin/env ruby
#  ^ keyword.directive
# frozen_string_literal: true
# ^ comment
require "json"
# <- keyword.import
#        ^ string

=begin
Prices in € — naïvely.
# <- comment.documentation
=end

module Shop
# <- keyword.type
#      ^ type
  MAX_ITEMS = 1_000
# ^ constant
#           ^ operator
#             ^ number
  class Cart < Base::Model
# ^ keyword.type
#       ^ type
#                  ^ punctuation.delimiter
#                    ^ type
    include Enumerable
#   ^ keyword.import
    attr_reader :items, :"odd name"
#   ^ function.builtin
#               ^ string.special.symbol
#                         ^ string.special.symbol

    def initialize(owner, rate = 0.5, *rest, currency: "€", **options, &block)
#   ^ keyword.function
#       ^ constructor
#                  ^ variable.parameter
#                                ^ number.float
#                                      ^ variable.parameter
#                                            ^ variable.parameter
#                                                             ^ variable.parameter
#                                                                       ^ variable.parameter
      @owner = owner
#     ^ variable.member
#              ^ variable.parameter
      @@count += rate / 2 / options.rate
#     ^ variable.member
#                ^ variable.parameter
#                     ^ operator
#                                   ^ function.method.call
      super(currency: currency)
#     ^ function.builtin
#           ^ string.special.symbol
#                     ^ variable.parameter
    end
#   ^ keyword.function

    def self.empty?(list) = list.nil?
#       ^ variable.builtin
#            ^ function.method
#                   ^ variable.parameter
#                           ^ variable.parameter
#                                ^ function.method.call
    def total=(value); end
#       ^ function.method
    def <=>(other) = 0
#       ^ function.method

    private
#   ^ keyword.modifier

    def each_line(format)
      items.each_with_index do |(name, price), index; scratch|
#     ^ variable
#           ^ function.method.call
#                           ^ keyword
#                              ^ punctuation.bracket
#                                ^ variable.parameter
#                                              ^ variable.parameter
#                                                     ^ variable
        next unless price&.positive?
#       ^ keyword.repeat
#            ^ keyword.conditional
#                   ^ variable.parameter
#                        ^ punctuation.delimiter
        yield "#{index + 1}.\t#{name} #@owner" if format
#       ^ keyword.return
#              ^ punctuation.special
#                ^ variable.parameter
#                           ^ string.escape
#                                      ^ variable.member
#                                                 ^ variable.parameter
      end
      name
#     ^ variable
    rescue IOError => error
#   ^ keyword.exception
#          ^ type
#                     ^ variable
      raise Failure.new(error), 'it\'s #{not} code'
#     ^ keyword.exception
#           ^ type
#                   ^ constructor
#                                        ^ string
    ensure
      $stderr.puts __FILE__, $1, nil, true, ?a, 2r
#     ^ variable.builtin
#                  ^ constant.builtin
#                                ^ constant.builtin
#                                     ^ boolean
#                                           ^ character
#                                               ^ number
    end
  end
# ^ keyword.type
end

words = %w[one two] + %i(a b) + [%q{a {nested} b}, %(#{1}), `ls`]
#          ^ string
#                        ^ string.special.symbol
#                                              ^ string
#                                                            ^ string
double = ->(n) { n % 2 == 0 ? n : -n }
#        ^ keyword.function
#           ^ variable.parameter
#                ^ variable.parameter
#                  ^ operator
#                           ^ keyword.conditional.ternary
#                               ^ keyword.conditional.ternary
log_line words, { if: 1, "key": 2, :end => 3 }
# <- function.call
#                 ^ string.special.symbol
#                         ^ string.special.symbol
#                                  ^ string.special.symbol
puts "yes" if defined?(words) and not words.class
# <- function.builtin
#             ^ keyword.operator
#                             ^ keyword.operator
#                                           ^ function.method.call
for word in words do redo end
# <- keyword.repeat
#        ^ keyword.repeat
#                 ^ keyword.repeat
#                         ^ keyword.repeat

case words
# <- keyword.conditional
in [first, *] then first
# <- keyword.conditional
#             ^ keyword.conditional
in { size: Integer => size } if size > 1 then size
#    ^ string.special.symbol
#          ^ type
end
# <- keyword.conditional

words.grep(/^café\d+#{double}/i)
#          ^ string.regexp
#            ^ string.regexp
#                ^ string.escape
#                   ^ punctuation.special
#                     ^ variable
words.grep(/^(a|b)+$/i)
#          ^ string.regexp
#            ^ punctuation.bracket
#                 ^ operator
#                    ^ string.regexp
text = <<~TEXT.strip
#      ^ label
#              ^ function.method.call
  It's #{words.size}
# ^ string
#        ^ variable
TEXT
# <- label
__END__
def not_code
# <- comment
