-- Orders of a café — naïvely.
-- ^ comment
/* A block
   comment. */
-- ^ comment
CREATE TABLE IF NOT EXISTS shop.order_lines (
-- <- keyword
--           ^ keyword.conditional
--              ^ keyword.operator
--                         ^ module
--                             ^ punctuation.delimiter
--                              ^ type
--                                          ^ punctuation.bracket
  id BIGINT PRIMARY KEY,
--^ variable.member
--   ^ type.builtin
--          ^ keyword.modifier
--                     ^ punctuation.delimiter
  title varchar(80) NOT NULL DEFAULT 'it''s né',
--      ^ type.builtin
--              ^ number
--                      ^ constant.builtin
--                           ^ keyword.modifier
--                                    ^ string
  price NUMERIC(8, 2) CHECK (price >= 0.5),
--      ^ type.builtin
--                           ^ variable.member
--                                 ^ operator
--                                    ^ number.float
  paid boolean DEFAULT false,
--     ^ type.builtin
--                     ^ boolean
  mood feeling,
--     ^ type
  buyer_id int REFERENCES buyers (id) ON DELETE CASCADE,
--             ^ keyword.modifier
--                        ^ type
--                                ^ variable.member
  made timestamp with time zone DEFAULT CURRENT_TIMESTAMP
--     ^ type.builtin
--                                      ^ function.builtin
);
 -- <- punctuation.delimiter

CREATE UNIQUE INDEX by_title ON order_lines (title);
--     ^ keyword.modifier
--                  ^ variable
--                              ^ type
--                                           ^ variable.member

WITH recent AS (SELECT * FROM order_lines WHERE id BETWEEN 1 AND $1)
-- <- keyword
--   ^ type
--                     ^ character.special
--                            ^ type
--                                                 ^ keyword.operator
--                                                           ^ keyword.operator
--                                                               ^ variable.parameter
select r.title, count(*) AS total, tax_of(r.price * 2), r."Odd name", r.id::text,
-- <- keyword
--     ^ variable
--       ^ variable.member
--              ^ function.builtin
--                          ^ variable
--                                 ^ function.call
--                                                ^ operator
--                                                         ^ variable.member
--                                                                        ^ operator
--                                                                          ^ type.builtin
  CASE WHEN paid THEN 'a' || 'b' ELSE NULL END,
--^ keyword.conditional
--     ^ keyword.conditional
--                        ^ operator
--                                         ^ keyword.conditional
  CAST(price AS int), sum(price) OVER (PARTITION BY title)
--^ function.builtin
--              ^ type.builtin
--                               ^ keyword
FROM recent r LEFT JOIN buyers b ON b.id = r.buyer_id
--   ^ type
--          ^ variable
--                 ^ keyword
--                      ^ type
--                                       ^ operator
WHERE title LIKE '%x' AND made IS NOT NULL AND "Odd name" IN (1, 2)
--          ^ keyword.operator
--                             ^ keyword.operator
--                                              ^ variable.member
--                                                        ^ keyword.operator
GROUP BY r.title ORDER BY total DESC LIMIT 10;
-- <- keyword
--                              ^ keyword
--                                         ^ number

INSERT INTO buyers (id, full_name) VALUES (1, E'a\n') RETURNING id;
--          ^ type
--                      ^ variable.member
--                                              ^ string
UPDATE buyers SET full_name = 'x' WHERE id <> 2;
--     ^ type
--                ^ variable.member
--                                         ^ operator

CREATE FUNCTION tax_of(amount numeric) RETURNS numeric LANGUAGE sql IMMUTABLE AS $$
--     ^ keyword.function
--              ^ function
--                     ^ variable.parameter
--                                                                  ^ keyword.modifier
--                                                                               ^ punctuation.special
  SELECT amount / 5;
--^ keyword
--              ^ operator
$$;
