// What tree-sitter alone spends, with no predicates, injections, locals or output. Each mode prints a line of JSON.
//   floor check   GRAMMAR.so NAME QUERY             why the query does not compile, or null
//   floor batch   GRAMMAR.so NAME FILE QUERY RUNS   milliseconds to parse, and to visit every capture
//   floor reparse GRAMMAR.so NAME FILE SITES PAUSE  milliseconds for each key; SITES has "row column offset" lines
//   floor tree    GRAMMAR.so NAME FILE              the bytes that the tree takes
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <tree_sitter/api.h>
#include <unistd.h>

typedef struct {
  char *bytes;
  uint32_t length;
} Text;

static _Noreturn void fail(const char *problem, const char *subject) {
  fprintf(stderr, "floor: %s: %s\n", problem, subject);
  exit(1);
}

static double milliseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1e3 + now.tv_nsec / 1e6;
}

// Leaves room for one typed character.
static Text read_text(const char *path) {
  FILE *file = fopen(path, "rb");
  if (!file || fseek(file, 0, SEEK_END)) fail("cannot open", path);
  Text text = {.length = ftell(file)};
  rewind(file);
  text.bytes = calloc((size_t)text.length + 1, 1);
  if (!text.bytes || fread(text.bytes, 1, text.length, file) != text.length) fail("cannot read", path);
  fclose(file);
  return text;
}

static const TSLanguage *load_grammar(const char *path, const char *name) {
  char symbol[256];
  snprintf(symbol, sizeof symbol, "tree_sitter_%s", name);
  void *library = dlopen(path, RTLD_NOW);
  const TSLanguage *(*grammar)(void) = library ? dlsym(library, symbol) : NULL;
  if (!grammar) fail("cannot load the grammar", dlerror());
  return grammar();
}

static TSQuery *compile(const TSLanguage *grammar, const char *path, TSQueryError *error, const char **rest) {
  Text source = read_text(path);
  uint32_t offset = 0;
  TSQuery *query = ts_query_new(grammar, source.bytes, source.length, &offset, error);
  *rest = strndup(source.bytes + offset, 80);
  free(source.bytes);
  return query;
}

static void check(const TSLanguage *grammar, const char *path) {
  TSQueryError error;
  const char *rest;
  if (compile(grammar, path, &error, &rest)) puts("null");
  else if (error == TSQueryErrorNodeType) puts("\"no such node\"");
  else if (error == TSQueryErrorField) puts("\"no such field\"");
  else if (error == TSQueryErrorStructure) puts("\"no such child\"");
  else fail("the query is malformed at", rest);
}

static void batch(TSParser *parser, Text text, const char *path, int runs) {
  TSQueryError error;
  const char *rest;
  TSQuery *query = compile(ts_parser_language(parser), path, &error, &rest);
  if (!query) fail("the query does not compile at", rest);
  TSQueryCursor *cursor = ts_query_cursor_new();
  for (int run = 0; run < runs; run++) {
    double began = milliseconds();
    TSTree *tree = ts_parser_parse_string(parser, NULL, text.bytes, text.length);
    double parsed = milliseconds();
    TSQueryMatch match;
    uint32_t index, captures = 0;
    ts_query_cursor_exec(cursor, query, ts_tree_root_node(tree));
    while (ts_query_cursor_next_capture(cursor, &match, &index)) captures++;
    double queried = milliseconds();
    if (!captures) fail("nothing is captured by", path);
    printf("%s{\"parse\":%f,\"query\":%f}", run ? "," : "[", parsed - began, queried - parsed);
    ts_tree_delete(tree);
  }
  puts("]");
}

static double press(TSParser *parser, TSTree **tree, Text text, TSInputEdit edit, int pause) {
  usleep(pause * 1000);
  double began = milliseconds();
  ts_tree_edit(*tree, &edit);
  TSTree *next = ts_parser_parse_string(parser, *tree, text.bytes, text.length);
  double elapsed = milliseconds() - began;
  ts_tree_delete(*tree);
  *tree = next;
  return elapsed;
}

static void reparse(TSParser *parser, Text text, const char *path, int pause) {
  FILE *sites = fopen(path, "r");
  if (!sites) fail("cannot open", path);
  TSTree *tree = ts_parser_parse_string(parser, NULL, text.bytes, text.length);
  TSPoint point;
  uint32_t at;
  putchar('[');
  for (int count = 0; fscanf(sites, "%u %u %u", &point.row, &point.column, &at) == 3; count++) {
    if (at > text.length) fail("a site is past the end of the text", path);
    TSPoint after = {point.row, point.column + 1};
    memmove(text.bytes + at + 1, text.bytes + at, text.length++ - at);
    text.bytes[at] = 'x';
    double typed = press(parser, &tree, text, (TSInputEdit){at, at, at + 1, point, point, after}, pause);
    memmove(text.bytes + at, text.bytes + at + 1, --text.length - at);
    double deleted = press(parser, &tree, text, (TSInputEdit){at, at + 1, at, point, after, point}, pause);
    printf("%s%f,%f", count ? "," : "", typed, deleted);
  }
  puts("]");
}

// What tree-sitter has asked for, without what an allocator adds to each block.
static size_t live_bytes;
enum { HEADER = 16 };

static void counted_free(void *block) {
  if (!block) return;
  live_bytes -= *(size_t *)((char *)block - HEADER);
  free((char *)block - HEADER);
}

static void *counted_realloc(void *block, size_t size) {
  size_t *header = realloc(block ? (char *)block - HEADER : NULL, size + HEADER);
  if (!header) fail("out of memory", "for the tree");
  live_bytes += size - (block ? *header : 0);
  *header = size;
  return (char *)header + HEADER;
}

static void *counted_malloc(size_t size) { return counted_realloc(NULL, size); }
static void *counted_calloc(size_t count, size_t size) { return memset(counted_malloc(count * size), 0, count * size); }

static void tree_size(TSParser *parser, Text text) {
  TSTree *tree = ts_parser_parse_string(parser, NULL, text.bytes, text.length);
  size_t with_tree = live_bytes;
  ts_tree_delete(tree);
  printf("%zu\n", with_tree - live_bytes);
}

int main(int count, char **arguments) {
  if (count < 5) fail("too few arguments", "see the top of floor.c");
  const char *mode = arguments[1];
  if (!strcmp(mode, "tree")) ts_set_allocator(counted_malloc, counted_calloc, counted_realloc, counted_free);
  const TSLanguage *grammar = load_grammar(arguments[2], arguments[3]);
  TSParser *parser = ts_parser_new();
  if (!ts_parser_set_language(parser, grammar)) fail("this runtime cannot use the grammar", arguments[2]);
  if (!strcmp(mode, "check")) check(grammar, arguments[4]);
  else if (!strcmp(mode, "tree")) tree_size(parser, read_text(arguments[4]));
  else if (!strcmp(mode, "batch") && count == 7)
    batch(parser, read_text(arguments[4]), arguments[5], atoi(arguments[6]));
  else if (!strcmp(mode, "reparse") && count == 7)
    reparse(parser, read_text(arguments[4]), arguments[5], atoi(arguments[6]));
  else fail("unknown mode, or wrong arguments for it", mode);
}
