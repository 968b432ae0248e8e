// An excerpt, as a manual has it, with no opening tag.
# <- comment
use App\Shop\Basket;
# <- keyword.import

function total(Basket $basket, int $discount = 0): string
# <- keyword.function
#        ^ function
#                     ^ variable.parameter
{
    $sum = array_sum($basket->prices()) - $discount;
#                             ^ function.method.call
#                                         ^ variable.parameter
    if ($sum < 0) {
#            ^ operator
        throw new RangeException('The discount is too large');
#       ^ keyword.exception
    }
    return "<b>$sum</b>\n";
#           ^ string
#                      ^ string.escape
}

echo total(new Basket());
# <- keyword
