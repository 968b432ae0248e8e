// Makes the Python extension in a grammar's wheel an ordinary grammar library that needs no Python.
// SYMBOL is the function to export, and METHOD the extension's method that returns the grammar.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stddef.h>
#include <string.h>

// PyMethodDef and the start of PyModuleDef, as Python's stable ABI lays them out.
struct method {
  const char *name;
  void *(*call)(void *, void *);
  int flags;
  const char *doc;
};
struct module {
  void *base[5];
  const char *name, *doc;
  ptrdiff_t size;
  struct method *methods;
};

// All of Python that the extension calls. Each hands back what it was asked to wrap.
void *PyModule_Create2(void *definition, int version) { return (void)version, definition; }
void *PyModuleDef_Init(void *definition) { return definition; }
void *PyCapsule_New(void *pointer, const char *name, void *destructor) { return (void)name, (void)destructor, pointer; }
void *PyLong_FromVoidPtr(void *pointer) { return pointer; }

extern struct module *PyInit__binding(void);

#define QUOTE(name) #name
#define STRING(name) QUOTE(name)

const void *SYMBOL(void) {
  // Some extensions export the function themselves, and their method would call this one again.
  const void *(*own)(void) = (const void *(*)(void))dlsym(RTLD_NEXT, STRING(SYMBOL));
  if (own) return own();
  for (struct method *method = PyInit__binding()->methods; method->name; method++) {
    if (strcmp(method->name, STRING(METHOD)) == 0) return method->call(NULL, NULL);
  }
  return NULL;
}
