// The few types of Oniguruma 6 that limn uses. The library is loaded when a text first needs it, so building limn
// needs neither the library nor its header.

enum {
  LIMN_ONIG_MISMATCH = -1,
  LIMN_ONIG_STACK_LIMIT = -15,
  LIMN_ONIG_RETRY_LIMIT_IN_MATCH = -17,
  LIMN_ONIG_RETRY_LIMIT_IN_SEARCH = -18,
  // With this option, groups without a name capture even in a pattern that has named ones.
  LIMN_ONIG_OPTION_CAPTURE_GROUP = 1 << 8,
  // This is more room than Oniguruma's longest error message needs.
  LIMN_ONIG_MESSAGE_BYTES = 256,
};

// The first fields of an `OnigRegion`, which the library allocates.
typedef struct {
  int allocated;
  int count;
  int *starts;
  int *ends;
} LimnOnigRegion;

typedef struct {
  void *encoding;
  const unsigned char *start;
  const unsigned char *end;
} LimnOnigErrorInfo;

typedef int (*LimnOnigInitialize)(void **encodings, int count);
typedef int (*LimnOnigCompile)(void **regex, const unsigned char *start, const unsigned char *end, unsigned options,
                               void *encoding, void *syntax, LimnOnigErrorInfo *error);
typedef void *(*LimnOnigMake)(void);
typedef void (*LimnOnigFree)(void *object);
typedef void (*LimnOnigFreeRegion)(LimnOnigRegion *region, int freesSelf);
typedef int (*LimnOnigSetRetryLimit)(void *limits, unsigned long retries);
typedef int (*LimnOnigSetStackLimit)(void *limits, unsigned entries);
typedef int (*LimnOnigMatch)(void *regex, const unsigned char *start, const unsigned char *end, const unsigned char *at,
                             LimnOnigRegion *region, unsigned options, void *limits);
typedef int (*LimnOnigSearch)(void *regex, const unsigned char *start, const unsigned char *end,
                              const unsigned char *from, const unsigned char *to, LimnOnigRegion *region,
                              unsigned options, void *limits);

// Calls `onig_error_code_to_str`, which Swift cannot call because it is variadic. Returns the message's length.
static inline int limn_onig_describe(void *function, unsigned char *message, int code, LimnOnigErrorInfo *error) {
  return ((int (*)(unsigned char *, int, ...))function)(message, code, error);
}
