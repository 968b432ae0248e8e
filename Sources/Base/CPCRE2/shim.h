// PCRE2 has one set of functions for each size of code unit. limn matches UTF-8, so it takes the 8-bit set.
#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>
