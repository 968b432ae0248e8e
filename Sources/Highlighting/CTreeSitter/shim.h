// One spelling for what differs between tree-sitter's runtimes. Their headers have no version macro, so the newest
// grammar ABI that they accept tells them apart.
#include <tree_sitter/api.h>

static inline uint32_t limn_language_abi(const TSLanguage *language) {
#if TREE_SITTER_LANGUAGE_VERSION >= 15
  return ts_language_abi_version(language);
#else
  return ts_language_version(language);
#endif
}

// Newer runtimes have more members, which stay zero.
static inline TSInput limn_utf8_input(void *payload, const char *(*read)(void *, uint32_t, TSPoint, uint32_t *)) {
  return (TSInput){.payload = payload, .read = read, .encoding = TSInputEncodingUTF8};
}

// Whether two nodes are one subtree that a parse reused. A node's id points at the word in which its parent holds it:
// the address of the subtree, or all of a small leaf.
static inline bool limn_node_is_shared(TSNode left, TSNode right) {
  return *(const uint64_t *)left.id == *(const uint64_t *)right.id;
}
