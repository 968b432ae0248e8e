// The C calls that Swift does not import, because they are variadic, marked unavailable, or in a header that it leaves
// out. Each function exists on every system. On a system that lacks the call, it does nothing or fails.

#include <stddef.h>
#include <sys/mman.h>
#include <unistd.h>

#ifdef __linux__
#include <malloc.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#endif

#ifdef __APPLE__
#include <malloc/malloc.h>
#endif

/// Calls `fork`, which Swift hides because it is unsafe once there are threads. Only Linux lets the copy go on without
/// starting a program, so elsewhere this fails with -1.
static inline int limn_fork(void) {
#ifdef __linux__
  return fork();
#else
  return -1;
#endif
}

/// Has this process killed when its parent ends. On other systems than Linux, a child only sees its input end.
static inline void limn_die_with_parent(void) {
#ifdef __linux__
  prctl(PR_SET_PDEATHSIG, (unsigned long)SIGKILL, 0UL, 0UL, 0UL);
#endif
}

/// Counts the cores that this process may run on. On Linux, `taskset` and containers can allow fewer than there are.
static inline long limn_core_count(void) {
#ifdef __linux__
  // The mask has room for 8,192 cores, which is the most that Linux supports.
  unsigned char mask[1024];
  long size = syscall(SYS_sched_getaffinity, 0, sizeof mask, mask);
  long count = 0;
  for (long index = 0; index < size; index++) count += __builtin_popcount(mask[index]);
  if (count > 0) return count;
#endif
  return sysconf(_SC_NPROCESSORS_ONLN);
}

/// Tells `malloc` how many free bytes its heap may keep, how many spare bytes to ask for when the heap grows, and from
/// which size on a block gets a mapping of its own.
static inline void limn_tune_heap(int kept_bytes, int spare_bytes, int mapped_block_bytes) {
#ifdef __GLIBC__
  mallopt(M_TRIM_THRESHOLD, kept_bytes);
  mallopt(M_TOP_PAD, spare_bytes);
  mallopt(M_MMAP_THRESHOLD, mapped_block_bytes);
#endif
}

/// Has all threads allocate from one heap.
static inline void limn_share_one_heap(void) {
#ifdef __GLIBC__
  mallopt(M_ARENA_MAX, 1);
#endif
}

/// Gives the heap's free pages back to the system.
static inline void limn_release_freed_memory(void) {
#if defined(__GLIBC__)
  malloc_trim(0);
#elif defined(__APPLE__)
  malloc_zone_pressure_relief(NULL, 0);
#endif
}

/// Asks for the pages of a mapping before they are written. Linux before 5.14 refuses, which does no harm.
static inline void limn_prefault(void *start, size_t length) {
#ifdef MADV_POPULATE_WRITE
  madvise(start, length, MADV_POPULATE_WRITE);
#else
  madvise(start, length, MADV_WILLNEED);
#endif
}
