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

// In newer runtimes TSInput has more members, which stay zero.
static inline TSInput limn_utf8_input(void *payload, const char *(*read)(void *, uint32_t, TSPoint, uint32_t *)) {
  return (TSInput){.payload = payload, .read = read, .encoding = TSInputEncodingUTF8};
}

// Whether a node's id can be the address of a word at all. A small or unaligned one would be an index of some kind.
static inline bool limn_node_id_is_address(TSNode node) {
  const uintptr_t first_page_end = 4096;
  return (uintptr_t)node.id >= first_page_end && (uintptr_t)node.id % sizeof(void *) == 0;
}

// Whether two nodes are one subtree that a parse reused. A node's id points at the word in which its parent holds it:
// the address of the subtree, or all of a small leaf. That layout is private to tree-sitter, so SubtreeSharing.swift
// checks it before anything relies on this.
static inline bool limn_node_is_shared(TSNode left, TSNode right) {
  return *(const uint64_t *)left.id == *(const uint64_t *)right.id;
}
