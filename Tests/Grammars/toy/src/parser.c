// A grammar of ABI 14, written out by hand: `text: word*`. Its lexer crashes on `!`, loops on `?` and eats memory on `%`.
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

typedef struct Lexer {
  int32_t lookahead;
  uint16_t result_symbol;
  void (*advance)(struct Lexer *, bool skip);
  void (*mark_end)(struct Lexer *);
  void *get_column, *is_at_included_range_start;
  bool (*eof)(const struct Lexer *);
} Lexer;

typedef union {
  struct { uint8_t count; bool reusable; } header;
  struct { uint8_t type; uint16_t state; bool extra, repetition; } shift;
  struct { uint8_t type, child_count; uint16_t symbol; int16_t precedence; uint16_t production; } reduce;
} Action;

enum { END, WORD, TEXT, WORDS, SYMBOLS };
enum { SHIFT, REDUCE, ACCEPT, RECOVER };
enum { STATES = 6 };

static bool lex(Lexer *lexer, uint16_t state) {
  (void)state;
  while (!lexer->eof(lexer) && lexer->lookahead <= ' ') lexer->advance(lexer, true);
  lexer->result_symbol = lexer->eof(lexer) ? END : WORD;
  for (; lexer->lookahead > ' '; lexer->advance(lexer, false)) {
    if (lexer->lookahead == '!') *(volatile int *)NULL = 0;
    for (volatile bool loops = lexer->lookahead == '?'; loops;) {}
    for (void *volatile block; lexer->lookahead == '%';) memset(block = malloc(1 << 20), 1, 1 << 20);
  }
  lexer->mark_end(lexer);
  return true;
}

#define ONE {.header = {1, true}}
static const Action actions[] = {
  [1] = ONE, {.shift = {RECOVER}},
  [3] = ONE, {.reduce = {REDUCE, 0, TEXT}},
  [5] = ONE, {.shift = {SHIFT, 2}},
  [7] = ONE, {.reduce = {REDUCE, 1, WORDS}},
  [9] = ONE, {.reduce = {REDUCE, 1, TEXT}},
  [11] = ONE, {.shift = {SHIFT, 4}},
  [13] = ONE, {.reduce = {REDUCE, 2, WORDS}},
  [15] = ONE, {.shift = {ACCEPT}},
};

// Per state: an action for each token, and the next state for each rule.
static const uint16_t table[STATES][SYMBOLS] = {{1, 1}, {3, 5, 5, 3}, {7, 7}, {9, 11}, {13, 13}, {15}};
static const char *const names[] = {"end", "word", "text", "_words"};
static const struct { bool visible, named, supertype; } metadata[] = {{false, true}, {true, true}, {true, true}, {false, true}};
static const uint16_t identity[] = {0, 1, 2, 3, 4, 5}, zeros[2 * STATES];

static const struct {
  uint32_t abi, symbols, aliases, tokens, external_tokens, states, large_states, productions, fields;
  uint16_t longest_alias_sequence;
  const void *table, *small_table, *small_table_map, *actions, *names, *field_names, *field_slices, *field_entries;
  const void *metadata, *public_symbols, *alias_map, *alias_sequences, *lex_modes;
  bool (*lex)(Lexer *, uint16_t), (*lex_keyword)(Lexer *, uint16_t);
  uint16_t keyword_token;
  const void *external_scanner[7], *primary_states;
} language = {
  .abi = 14, .symbols = SYMBOLS, .tokens = 2, .states = STATES, .large_states = STATES, .productions = 1,
  .longest_alias_sequence = 2, .table = table, .actions = actions, .names = names, .metadata = metadata,
  .public_symbols = identity, .alias_map = zeros, .alias_sequences = zeros, .lex_modes = zeros, .lex = lex,
  .primary_states = identity,
};

const void *tree_sitter_toy(void) { return &language; }
