{-# LANGUAGE GADTs, LambdaCase, QuasiQuotes #-}
--  ^^^^^^^^ keyword.directive

-- | Shapes, and sums over them.
--   ^^^^^^ comment.documentation

module Data.Shape (Shape (Circle), area, (<+>)) where
-- <- keyword.import
--     ^^^^ module
--          ^^^^^ module
--                 ^^^^^ type
--                        ^^^^^^ constructor
--                                 ^^^^ function
--                                        ^^^ operator
--                                              ^^^^^ keyword

import qualified Data.Map as Map hiding (foldr)
-- <- keyword.import
--     ^^^^^^^^^ keyword.import
--                        ^^ keyword.import
--                           ^^^ module
--                               ^^^^^^ keyword.import

{- Comments {- nest -} in Haskell. -}
--                        ^^^^^^^ comment

data Shape a
-- <- keyword.type
--   ^^^^^ type
  = Circle { radius :: !Double }
--  ^^^^^^ constructor
--         ^ punctuation.bracket
--           ^^^^^^ variable.member
--                  ^^ operator
--                      ^^^^^^ type
  | Square Int a
--  ^^^^^^ constructor
--         ^^^ type
  deriving stock (Eq, Show)
-- ^^^^^^^ keyword
--         ^^^^^ keyword.modifier
--                ^^ type
--                  ^ punctuation.delimiter

type Table = Map.Map String Int
-- <- keyword.type
--   ^^^^^ type
--           ^^^ module
--               ^^^ type

class Sized f where
-- <- keyword.type
--    ^^^^^ type
  sizeOf :: f a -> Int
-- ^^^^^ function
--            ^ variable
--              ^^ operator

instance Sized Shape where
-- <- keyword.type
  sizeOf _ = 0x1F
-- ^^^^^ function
--       ^ character.special
--           ^^^^ number

infixl 6 <+>
-- <- keyword
--     ^ number

area :: Shape a -> Double
-- <- function
--      ^^^^^ type
area (Square side _) = fromIntegral side * 1.5e3
-- <- function
--    ^^^^^^ constructor
--           ^^^^ variable.parameter
--                     ^^^^^^^^^^^^ function.call
--                                       ^ operator
--                                         ^^^^^ number.float
area shape = radius shape { radius = 1 }
--   ^^^^^ variable.parameter
--           ^^^^^^ function.call
--                          ^^^^^^ variable.member

left <+> right = area left `max` area right
-- <- variable.parameter
--   ^^^ operator
--       ^^^^^ variable.parameter
--                          ^^^ operator

step x' (y : rest)
--   ^^ variable.parameter
--           ^^^^ variable.parameter
  | x' == 'a' = foldl' go' 0 rest
--  ^^ variable
--        ^^^ character
--              ^^^^^^ function.call
--                     ^^^ variable
  | otherwise = if' y '\n' '"' True
--  ^^^^^^^^^ boolean
--              ^^^ function.call
--                     ^^ string.escape
--                         ^^^ character
--                             ^^^^ boolean
  where
-- ^^^^ keyword
    go' as hiding = as --> hiding -- An arrow is no comment.
--  ^^^ function
--      ^^ variable.parameter
--         ^^^^^^ variable.parameter
--                     ^^^ operator
--                         ^^^^^^ variable
--                                      ^^^^^ comment

main :: IO ()
-- <- function
--      ^^ type
main = do
-- <- function
--     ^^ keyword
  let row_count = length [n | n <- [1 .. 9], odd n]
-- ^^ keyword
--    ^^^^^^^^^ variable
--                              ^^ operator
--                                    ^^ operator
  line <- getLine
-- ^^^ variable
  putStrLn $ "tab\t\1234\SOH -- é 日本語" ++ line
-- ^^^^^^^ function.call
--         ^ operator
--            ^^^ string
--               ^^ string.escape
--                 ^^^^^ string.escape
--                      ^^^^ string.escape
--                           ^^ string
  case Map.lookup line table of
-- ^^^ keyword.conditional
--     ^^^ module
--         ^^^^^^ function.call
--                           ^^ keyword.conditional
    Just größe -> print größe
--  ^^^^ constructor
--       ^ variable
    Nothing -> if row_count > 1 then pure () else mapM_ (\c -> print c) line
--             ^^ keyword.conditional
--                              ^^^^ keyword.conditional
--                                                       ^ operator
--                                                        ^ variable.parameter

long = "one \
  \two" ++ rest
-- ^^^ string
--         ^^^^ variable

page = [html|<p>"unbalanced</p>|] <> footer
--      ^^^^ function.macro
--               ^^^^^^^^^^ string
--                                   ^^^^^^ variable

foreign import ccall unsafe "sin" c_sin :: Double -> Double
-- <- keyword
--             ^^^^^ keyword.modifier
--                   ^^^^^^ keyword.modifier
--                          ^^^^^ string
--                                ^^^^^ function
