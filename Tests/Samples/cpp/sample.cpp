/// Shapes on a naïve canvas.
//  ^^^^^^ comment.documentation
#include <vector>
// <- keyword.import
//       ^^^^^^^^ string
#define CAST(x) static_cast<int>(x)
//      ^^^^ function.macro
//              ^^^^^^^^^^^ keyword.operator
//                          ^^^ type.builtin

namespace geo::flat {
// <- keyword.type
//        ^^^ module
//           ^^ punctuation.delimiter
//             ^^^^ module
using namespace std::literals;
// <- keyword.import
//                   ^^^^^^^^ module
using Id = std::uint32_t;
//    ^^ type.definition
//         ^^^ module
enum class Colour : char { red, green };
//   ^^^^^ keyword.type
//         ^^^^^^ type
//                         ^^^ constant

template <typename T>
// <- keyword
//       ^ punctuation.bracket
//        ^^^^^^^^ keyword
//                 ^ type
concept Sized = requires(T t) { t.size(); };
//      ^^^^^ type
//              ^^^^^^^^ keyword.modifier
//                         ^ variable.parameter
//                              ^ variable.parameter

template <Sized T>
//              ^ type
class Shape final : public Base<T> {
//    ^^^^^ type
//          ^^^^^ keyword.modifier
//                  ^^^^^^ keyword.modifier
//                         ^^^^ type
public:
// <- keyword.modifier
    explicit Shape(const std::string& name, int sides = 3)
//           ^^^^^ constructor
//                            ^^^^^^ type
//                                    ^^^^ variable.parameter
//                                              ^^^^^ variable.parameter
        : Base<T>(name), sides_{sides} {}
//        ^^^^ type
//                ^^^^ variable.parameter
//                       ^^^^^^ variable.member
//                              ^^^^^ variable.parameter
    Shape(Shape&& other) noexcept = default;
//                ^^^^^ variable.parameter
//                       ^^^^^^^^ keyword.modifier
//                                  ^^^^^^^ keyword
    virtual ~Shape() = 0;
//  ^^^^^^^ keyword.modifier
//          ^^^^^^ constructor
//                     ^ number
    const T& front(int depth) const override;
//           ^^^^^ function.method
//                                  ^^^^^^^^ keyword.modifier
    int area(int (&grid)[3]) { return this->sides_ * grid[depth]; }
//      ^^^^ function.method
//                                    ^^^^ variable.builtin
//                                          ^^^^^^ variable.member
//                                                   ^^^^ variable.parameter
//                                                        ^^^^^ variable
    auto operator<=>(const Shape&) const = delete;
//  ^^^^ type.builtin
//       ^^^^^^^^ keyword.function
//               ^^^ operator
//                                         ^^^^^^ keyword
    T& operator[](int at);
//             ^^ operator
    static constexpr int kMaxSides = 1'000;
//         ^^^^^^^^^ keyword.modifier
//                       ^^^^^^^^^ constant
//                                   ^^^^^ number
};

Canvas::Canvas() { width_ = 0; }
// <- type
//      ^^^^^^ constructor
//                 ^^^^^^ variable.member

template <typename... Args>
//                ^^^ punctuation.special
//                    ^^^^ type
[[nodiscard]] auto Canvas::draw_all(int first, Args&&... args) -> Task {
  // <- attribute
//                         ^^^^^^^^ function.method
//                                                       ^^^^ variable.parameter
//                                                                ^^^^ type
    std::lock_guard guard(first);
//                  ^^^^^ variable
//                        ^^^^^ variable.parameter
    auto twice = [&, total = 0](int n) mutable { return n * first; };
//                                  ^ variable.parameter
//                                     ^^^^^^^ keyword.modifier
//                                                      ^ variable.parameter
//                                                          ^^^^^ variable.parameter
    for (const auto& [first, second] : pairs) use(first);
//  ^^^ keyword.repeat
//                                            ^^^ function.call
//                                                ^^^^^ variable
    auto pair = std::make_pair<int, float>(first, 2.5f);
//                   ^^^^^^^^^ function.call
//                                         ^^^^^ variable.parameter
//                                                ^^^^ number.float
    item.template get<0>(std::first);
//                ^^^ function.method.call
//                            ^^^^^ variable
    auto* shape = new Shape<int>("é\n");
//                ^^^ keyword.operator
//                    ^^^^^ constructor
    auto far = 10_km + "a\n"s;
//             ^^^^^ number
//                       ^^ string.escape
    try {
//  ^^^ keyword.exception
        throw std::runtime_error(R"sql(a )" \n b)sql");
//      ^^^^^ keyword.exception
//                 ^^^^^^^^^^^^^ function.call
//                                          ^^ string
//                                             ^ string
//                                                    ^ punctuation.delimiter
    } catch (const std::exception& error) {
//    ^^^^^ keyword.exception
//                                 ^^^^^ variable.parameter
        delete[] shape;
//      ^^^^^^ keyword.operator
    }
    if (first < 2 and not ready) co_await a::b::run(nullptr);
//            ^ operator
//                ^^^ keyword.operator
//                               ^^^^^^^^ keyword.coroutine
//                                              ^^^ function.call
//                                                  ^^^^^^^ constant.builtin
    switch (static_cast<Colour>(first)) { case Colour::red: break; }
//          ^^^^^^^^^^^ keyword.operator
//                      ^^^^^^ type
//                                                     ^^^ constant
    co_return (args + ...);
//  ^^^^^^^^^ keyword.coroutine
//             ^^^^ variable.parameter
}

TEST(Canvas, StartsEmpty) {}
// <- function.macro
}
