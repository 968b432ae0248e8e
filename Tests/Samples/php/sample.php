<h1 class="title">Café <?= $title ?></h1>
#^ tag
#   ^ tag.attribute
#                      ^ keyword.directive
#                           ^ variable
#                                 ^ keyword.directive
#                                     ^ tag
<?php
# ^ keyword.directive
declare(strict_types=1);
# <- keyword
#       ^ keyword.directive
#                    ^ number
namespace App\Shop;
# <- keyword.type
#         ^ module
#            ^ punctuation.delimiter
#             ^ module
use App\Models\{Item, Order as Sale};
# <- keyword.import
#       ^ module
#               ^ type
#                           ^ keyword.import
#                              ^ type
use function App\Text\slug;
require_once __DIR__ . '/it\'s.php';
# <- keyword.import
#            ^ constant.builtin
#                    ^ operator
#                        ^ string
#                          ^ string.escape

/** Prices in € — naïvely. */
#   ^ comment.documentation
#[Entity(table: 'carts')]
# <- punctuation.special
# ^ attribute
#        ^ variable.parameter
final class Cart extends Base implements \Countable
# <- keyword.modifier
#     ^ keyword.type
#           ^ type
#                ^ keyword.modifier
#                        ^ type
#                                         ^ type
{
    use Logs;
#       ^ type
    public const MAX_ITEMS = 0x1F;
#   ^ keyword.modifier
#                ^ constant
#                            ^ number
    private static ?array $cache = null; # shared
#           ^ keyword.modifier
#                   ^ type.builtin
#                         ^ variable.member
#                                  ^ constant.builtin
#                                          ^ comment

    public function __construct(private readonly int $size, float|Money $rate = 1.5)
#          ^ keyword.function
#                   ^ constructor
#                                                ^ type.builtin
#                                                    ^ variable.parameter
#                                                                 ^ type
#                                                                        ^ variable.parameter
#                                                                               ^ number.float
    {
        parent::__construct($size);
#       ^ variable.builtin
#             ^ punctuation.delimiter
#                            ^ variable.parameter
        $this->rate = self::$rate ?? static::MAX_ITEMS * $rate;
#       ^ variable.builtin
#            ^ punctuation.delimiter
#              ^ variable.member
#                           ^ variable.member
#                                 ^ operator
#                                            ^ constant
#                                                        ^ variable.parameter
    }

    public function lineTotal(Item &$item, string ...$tags): void
#                   ^ function.method
#                                    ^ variable.parameter
#                                                     ^ variable.parameter
#                                                            ^ type.builtin
    {
        $double = fn($n) => $n * $item?->price;
#        ^ variable
#                 ^ keyword.function
#                    ^ variable.parameter
#                           ^ variable.parameter
#                                ^ variable.parameter
#                                        ^ variable.member
        $show = function () use ($tags) { return count($tags); };
#                                ^ variable.parameter
#                                         ^ keyword.return
#                                                ^ function.builtin
#                                                      ^ variable.parameter
        foreach ($tags as $key => $tag) {
#       ^ keyword.repeat
#                      ^ keyword.repeat
#                          ^ variable
            echo "Tag\t$tag {$item->name()} $item->id $tags[0] \d";
#           ^ keyword
#                 ^ string
#                    ^ string.escape
#                      ^ variable
#                           ^ punctuation.special
#                                   ^ function.method.call
#                                                  ^ variable.member
#                                                           ^ number
#                                                              ^ string
        }
        try {
#       ^ keyword.exception
            $this->list(new Order(), Cart::make(), Cart::class, (int) $n);
#                  ^ function.method.call
#                       ^ keyword.operator
#                           ^ constructor
#                                    ^ type
#                                          ^ function.method.call
#                                                        ^ keyword
#                                                                ^ type.builtin
#                                                                     ^ variable
        } catch (\RuntimeException | Failure $error) {
#                 ^ type
            throw $error instanceof Failure ? $error : make_error(TRUE);
#                        ^ keyword.operator
#                                   ^ type
#                                           ^ keyword.conditional.ternary
#                                                      ^ function.call
#                                                                 ^ boolean
        }
    }
}

enum Suit: string { case Hearts = 'H'; }
# <- keyword.type
#    ^ type
#                        ^ constant

function all_rows(): iterable { yield from array(PHP_EOL, $_GET); }
#        ^ function
#                    ^ type.builtin
#                               ^ keyword.return
#                                     ^ keyword.return
#                                          ^ function.builtin
#                                                ^ constant.builtin
#                                                          ^ variable.builtin

$size = match (true) { isset($a) => Suit::Hearts, default => `ls` };
#       ^ keyword.conditional
#                      ^ function.builtin
#                                         ^ constant
#                                                 ^ keyword.conditional
#                                                             ^ string
again:
# <- label
$text = <<<TEXT
#       ^ operator
#          ^ label
    It's $size
#   ^ string
#         ^ variable
    TEXT . <<<'RAW'
    Not $code
#        ^ string
    RAW;
#   ^ label
IF ($size): // the tag ends this comment ?>
# <- keyword.conditional
#                  ^ comment
#                                        ^ keyword.directive
<p>It's done</p>
#  ^ none
<?php endif;
#     ^ keyword.conditional
